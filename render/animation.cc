#include "render/animation.h"

#include <webp/encode.h>
#include <webp/mux.h>

#include <climits>

namespace layoutenv {
namespace {

Failure AnimationFailure(WebPAnimEncoder* encoder) {
  return Fail(ErrorCode::kInternal, "cannot encode the animation: {}",
              WebPAnimEncoderGetError(encoder));
}

}  // namespace

Result<> Animation::Add(const Bitmap& frame, std::chrono::milliseconds shown_for) {
  if ((length_ + shown_for).count() > INT_MAX) return BadRequest("the animation is too long");
  if (!encoder_) {
    encoder_ = {WebPAnimEncoderNew(frame.width, frame.height, nullptr), WebPAnimEncoderDelete};
    if (!encoder_) return BadRequest("cannot animate {} x {} pixels", frame.width, frame.height);
  }
  WebPConfig config;
  WebPPicture picture;
  LE_CHECK(WebPConfigInit(&config) && WebPConfigLosslessPreset(&config, 1) &&
           WebPPictureInit(&picture));
  Bitmap opaque = OverWhite(frame);
  picture.use_argb = 1;
  picture.width = picture.argb_stride = opaque.width;
  picture.height = opaque.height;
  picture.argb = opaque.pixels.data();
  if (WebPAnimEncoderAdd(encoder_.get(), &picture, static_cast<int>(length_.count()), &config) ==
      0) {
    return AnimationFailure(encoder_.get());
  }
  length_ += shown_for;
  return {};
}

Result<std::string> Animation::Finish() && {
  LE_CHECK(encoder_ != nullptr);
  WebPData data{};
  const std::unique_ptr<WebPData, decltype(&WebPDataClear)> owner(&data, WebPDataClear);
  if (WebPAnimEncoderAdd(encoder_.get(), nullptr, static_cast<int>(length_.count()), nullptr) ==
          0 ||
      WebPAnimEncoderAssemble(encoder_.get(), &data) == 0) {
    return AnimationFailure(encoder_.get());
  }
  return std::string(reinterpret_cast<const char*>(data.bytes), data.size);
}

}  // namespace layoutenv
