// libjpeg's header needs FILE and size_t first.
#include <cstdio>
// clang-format off
#include <jpeglib.h>
#include <jerror.h>
// clang-format on

#include <array>
#include <string>

#include "common/core/text.h"
#include "render/formats.h"

namespace layoutenv::image {
namespace {

// Turns libjpeg's errors, and its warnings of lost pixels, into a jump.
struct JpegErrors : jpeg_error_mgr {
  JpegErrors() : jpeg_error_mgr() {
    jpeg_std_error(this);
    error_exit = Jump;
    emit_message = [](j_common_ptr codec, int) {
      const int code = codec->err->msg_code;
      if (code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER || code == JWRN_HUFF_BAD_CODE ||
          code == JWRN_MUST_RESYNC) {
        Jump(codec);
      }
    };
  }

  static void Jump(j_common_ptr codec) {
    auto* errors = static_cast<JpegErrors*>(codec->err);
    errors->format_message(codec, errors->problem.data());
    std::longjmp(errors->landing, 1);
  }

  std::array<char, JMSG_LENGTH_MAX> problem{};
  std::jmp_buf landing{};
};

// libjpeg's state for one direction.
template <class State>
struct JpegCodec : State {
  JpegCodec() : State() { this->err = &errors; }
  JpegCodec(const JpegCodec&) = delete;
  JpegCodec& operator=(const JpegCodec&) = delete;
  ~JpegCodec() { jpeg_destroy(reinterpret_cast<j_common_ptr>(static_cast<State*>(this))); }

  JpegErrors errors;
};

using JpegReader = JpegCodec<jpeg_decompress_struct>;

// Each scan of a progressive file is a pass over all pixels; encoders write about ten.
void LimitScans(j_common_ptr codec) {
  if (reinterpret_cast<j_decompress_ptr>(codec)->input_scan_number <= 100) return;
  auto* errors = static_cast<JpegErrors*>(codec->err);
  errors->problem = {"it has more than 100 scans"};
  std::longjmp(errors->landing, 1);
}

std::string ExifOf(const JpegReader& reader) {
  constexpr std::string_view kPrefix("Exif\0\0", 6);
  for (const auto* marker = reader.marker_list; marker != nullptr; marker = marker->next) {
    const std::string_view data(reinterpret_cast<const char*>(marker->data), marker->data_length);
    if (data.starts_with(kPrefix)) return std::string(data.substr(kPrefix.size()));
  }
  return "";
}

// Without a colour profile. Adobe's files store how little there is of each ink.
void InksToLight(Bitmap& bitmap, bool inverted) {
  for (std::uint32_t& pixel : bitmap.pixels) {
    const std::uint32_t light = inverted ? pixel : ~pixel;
    const auto channel = [light](unsigned shift) {
      return ((light >> shift & 0xFFU) * (light >> 24U) + 127) / 255;
    };
    pixel = kOpaque | channel(0) << 16U | channel(8) << 8U | channel(16);
  }
}

// Collects libjpeg's output in a string.
struct JpegOutput : jpeg_destination_mgr {
  JpegOutput() : jpeg_destination_mgr() {
    init_destination = [](j_compress_ptr writer) { Grow(writer); };
    empty_output_buffer = Grow;
    term_destination = [](j_compress_ptr writer) {
      auto* output = static_cast<JpegOutput*>(writer->dest);
      output->bytes.resize(output->bytes.size() - output->free_in_buffer);
    };
  }

  static boolean Grow(j_compress_ptr writer) {
    auto* output = static_cast<JpegOutput*>(writer->dest);
    const std::size_t used = output->bytes.size();
    output->bytes.resize(2 * used + 16384);
    output->next_output_byte = reinterpret_cast<JOCTET*>(&output->bytes[used]);
    output->free_in_buffer = output->bytes.size() - used;
    return TRUE;
  }

  std::string bytes;
};

}  // namespace

Result<Bitmap> DecodeJpeg(std::string_view bytes) {
  JpegReader reader;
  const auto truncated = [bytes] {
    return BadRequest("the JPEG is truncated: it stops after {} bytes", bytes.size());
  };
  const auto refusal = [&] {
    if (reader.errors.msg_code == JWRN_JPEG_EOF) return truncated();
    return BadRequest("the JPEG is damaged: {}", Printable(reader.errors.problem.data()));
  };

  const bool has_header = Finishes(reader.errors.landing, [&] {
    jpeg_create_decompress(&reader);
    jpeg_mem_src(&reader, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
    jpeg_save_markers(&reader, JPEG_APP0 + 1, 0xFFFF);
    jpeg_read_header(&reader, TRUE);
  });
  LE_TRY(CheckPictureSize(reader.image_width, reader.image_height));
  if (!has_header) return refusal();
  constexpr std::string_view kEndMarker = "\xFF\xD9";
  if (bytes.find(kEndMarker, bytes.size() - reader.src->bytes_in_buffer) == std::string::npos) {
    return truncated();
  }

  const bool inks = reader.num_components == 4;
  reader.out_color_space = inks ? JCS_CMYK : JCS_EXT_BGRA;
  jpeg_progress_mgr progress{.progress_monitor = LimitScans};
  reader.progress = &progress;
  Bitmap bitmap = {static_cast<int>(reader.image_width), static_cast<int>(reader.image_height)};
  // Memory is touched row by row, so a file with too little data fails before it takes much.
  bitmap.pixels.reserve(bitmap.Index(0, bitmap.height));
  const bool has_pixels = Finishes(reader.errors.landing, [&] {
    jpeg_start_decompress(&reader);
    for (int y = 0; y < bitmap.height; ++y) {
      bitmap.pixels.resize(bitmap.Index(0, y + 1));
      auto* row = reinterpret_cast<JSAMPROW>(bitmap.Row(y).data());
      jpeg_read_scanlines(&reader, &row, 1);
    }
  });
  if (!has_pixels) return refusal();
  if (inks) InksToLight(bitmap, reader.saw_Adobe_marker);
  return Upright(std::move(bitmap), ExifOf(reader));
}

Result<std::string> EncodeJpeg(const Bitmap& bitmap) {
  JpegOutput output;
  JpegCodec<jpeg_compress_struct> writer;
  const bool written = Finishes(writer.errors.landing, [&] {
    jpeg_create_compress(&writer);
    writer.dest = &output;
    writer.image_width = bitmap.width;
    writer.image_height = bitmap.height;
    writer.input_components = 4;
    writer.in_color_space = JCS_EXT_BGRX;
    jpeg_set_defaults(&writer);
    jpeg_set_quality(&writer, 85, TRUE);
    // Colour at full resolution: halving it smears thin outlines and small tags.
    writer.comp_info[0].h_samp_factor = 1;
    writer.comp_info[0].v_samp_factor = 1;
    jpeg_start_compress(&writer, TRUE);
    for (int y = 0; y < bitmap.height; ++y) {
      auto* row = reinterpret_cast<JSAMPROW>(const_cast<std::uint32_t*>(bitmap.Row(y).data()));
      jpeg_write_scanlines(&writer, &row, 1);
    }
    jpeg_finish_compress(&writer);
  });
  if (written) return std::move(output.bytes);
  return Fail(ErrorCode::kInternal, "cannot write a JPEG: {}", writer.errors.problem.data());
}

}  // namespace layoutenv::image
