#include "worker/painter.h"

#include <sys/eventfd.h>

#include "dataset/generator/backdrop.h"

namespace layoutenv::worker {

std::size_t PictureRequest::bytes() const {
  const auto size = [](const PictureFile& file) { return file.bytes ? file.bytes->size() : 0; };
  std::size_t total = sizeof *this + size(background);
  for (const PictureFile& layer : layers) total += size(layer);
  for (const Element& element : simulation.scene().start.elements) total += element.text.size();
  return total;
}

Painter::Painter()
    : finished_signal_(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)), thread_([this] { Run(); }) {
  LE_CHECK(finished_signal_);
}

Painter::~Painter() {
  const std::scoped_lock lock(mutex_);
  stopping_ = true;
  wake_.notify_one();
}

void Painter::ShareBudget(CacheBudget& budget) {
  budget.Track(CacheBudget::Cache::kBitmaps, bitmaps_, mutex_);
}

void Painter::Submit(PaintJob job) {
  const std::scoped_lock lock(mutex_);
  const transport::ClientId client = job.client;
  waiting_.Add(client, std::move(job));
  wake_.notify_one();
}

std::vector<PaintJob> Painter::TakeFinished() {
  const std::scoped_lock lock(mutex_);
  eventfd_t count = 0;
  if (!finished_.empty()) eventfd_read(finished_signal_.get(), &count);
  return std::exchange(finished_, {});
}

void Painter::Run() {
  std::unique_lock lock(mutex_);
  while (true) {
    wake_.wait(lock, [this] { return stopping_ || !waiting_.empty(); });
    if (stopping_) return;
    PaintJob job = waiting_.Take(waiting_.First());
    lock.unlock();
    if (job.picture) {
      if (const Result<std::string> file = Paint(*job.picture)) {
        codec::Writer writer;
        writer.Raw(std::string_view(job.reply).substr(0, job.reply.size() - 1));
        writer.Binary(*file);
        job.reply = std::move(writer).Take();
      } else {
        job.reply = transport::ErrorReply(
            job.id, {ErrorCode::kInternal, "cannot draw the picture: " + file.error().Text()});
      }
    }
    lock.lock();
    waiting_.SendToBack(job.client);
    finished_.push_back(std::move(job));
    eventfd_write(finished_signal_.get(), 1);
  }
}

Result<std::string> Painter::Paint(const PictureRequest& request) {
  const Layout layout = request.simulation.CurrentLayout();
  const PixelSize size = PictureSize(layout, request.options.size);
  Artwork artwork{LE_TRY(Load(request.background, size))};
  if (request.shows_backdrop && !layout.backdrop.empty()) {
    artwork.background =
        LE_TRY(Cached(fmt::format("{}x{} {}", size.width, size.height, layout.backdrop),
                      [&] { return DrawBackdrop(layout, request.options.size); }));
  }
  for (const PictureFile& layer : request.layers) artwork.layers.push_back(LE_TRY(Load(layer, {})));
  return RenderPicture(layout, artwork, request.options);
}

Result<std::shared_ptr<const Bitmap>> Painter::Load(const PictureFile& file,
                                                    std::optional<PixelSize> size) {
  if (file.hash.empty()) return nullptr;
  const PixelSize key = size.value_or(PixelSize());
  return Cached(fmt::format("{}x{}:{}", key.width, key.height, file.hash), [&]() -> Result<Bitmap> {
    Bitmap bitmap = LE_TRY(DecodePicture(*file.bytes));
    // No picture shows more of a layer than this, and a layout may have hundreds.
    if (!size && std::max(bitmap.width, bitmap.height) > kMaxPictureSize) {
      size = FitSize(bitmap.width, bitmap.height, kMaxPictureSize);
    }
    return size ? Resample(bitmap, *size) : std::move(bitmap);
  });
}

Result<std::shared_ptr<const Bitmap>> Painter::Cached(const std::string& key,
                                                      const std::function<Result<Bitmap>()>& make) {
  std::unique_lock lock(mutex_);
  if (const auto* cached = bitmaps_.Find(key)) return *cached;
  lock.unlock();
  const auto bitmap = std::make_shared<const Bitmap>(LE_TRY(make()));
  lock.lock();
  return bitmaps_.Put(key, bitmap, bitmap->bytes());
}

}  // namespace layoutenv::worker
