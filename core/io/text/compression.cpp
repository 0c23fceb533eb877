#include "core/io/text/compression.hpp"

#include <isa-l/igzip_lib.h>
#include <zstd.h>

#include <optional>

namespace tenon {
namespace {

// ISA-L only reads its input.
void pointStream(auto& stream, std::string_view in, std::span<char> out) {
  stream.next_in = reinterpret_cast<std::uint8_t*>(const_cast<char*>(in.data()));
  stream.avail_in = static_cast<std::uint32_t>(in.size());
  stream.next_out = reinterpret_cast<std::uint8_t*>(out.data());
  stream.avail_out = static_cast<std::uint32_t>(out.size());
}

void appendGzip(Buffer<char>& out, std::string_view text) {
  const auto stream = std::make_unique<isal_zstream>();
  Buffer<std::uint8_t> workspace(ISAL_DEF_LVL2_DEFAULT);
  isal_deflate_stateless_init(stream.get());
  stream->gzip_flag = IGZIP_GZIP;
  stream->level = 2;
  stream->level_buf = workspace.data();
  stream->level_buf_size = ISAL_DEF_LVL2_DEFAULT;
  // Text that does not shrink is stored, in blocks with a few bytes before each.
  const std::size_t room = text.size() + text.size() / 1024 + ISAL_DEF_MAX_HDR_SIZE;
  pointStream(*stream, text, {out.extend(room), room});
  if (isal_deflate_stateless(stream.get()) != COMP_OK || stream->total_in != text.size())
    throw std::logic_error("gzip did not take all of a text");
  out.resize(out.size() - stream->avail_out);
}

void appendZstd(Buffer<char>& out, std::string_view text) {
  thread_local const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> kContext(ZSTD_createCCtx(),
                                                                                   ZSTD_freeCCtx);
  if (!kContext) throw std::bad_alloc();
  ZSTD_CCtx_setParameter(kContext.get(), ZSTD_c_checksumFlag, 1);
  const std::size_t room = ZSTD_compressBound(text.size());
  const std::size_t size = ZSTD_compress2(kContext.get(), out.extend(room), room, text.data(), text.size());
  if (ZSTD_isError(size) != 0) throw std::runtime_error(ZSTD_getErrorName(size));
  out.resize(out.size() - room + size);
}

class Copier final : public Unpacker {
 public:
  std::size_t unpack(std::string_view& packed, std::span<char> out) override {
    const std::size_t count = packed.copy(out.data(), out.size());
    packed.remove_prefix(count);
    return count;
  }
  bool isBetweenPieces() const override { return true; }
};

class GzipUnpacker final : public Unpacker {
 public:
  std::size_t unpack(std::string_view& packed, std::span<char> out) override {
    if (isBetweenPieces_) {
      // Zeros may pad a file.
      packed.remove_prefix(std::min(packed.find_first_not_of('\0'), packed.size()));
      if (packed.empty()) return 0;
      isal_inflate_init(&state_);
      state_.crc_flag = ISAL_GZIP_NO_HDR_VER;
      isal_gzip_header_init(&header_.emplace());
    }
    pointStream(state_, packed, out);
    // Left to itself, isal_inflate would forget the part of a header that came in the call before.
    int status = header_ ? isal_read_gzip_header(&state_, &*header_) : ISAL_DECOMP_OK;
    if (status == ISAL_DECOMP_OK) {
      header_.reset();
      status = isal_inflate(&state_);
    }
    if (status != ISAL_DECOMP_OK && status != ISAL_END_INPUT)
      throw BadPacking(status == ISAL_INVALID_WRAPPER      ? "it has bytes that are not gzip"
                       : status == ISAL_INCORRECT_CHECKSUM ? "its checksum is wrong"
                                                           : "it is damaged");
    packed.remove_prefix(packed.size() - state_.avail_in);
    isBetweenPieces_ = state_.block_state == ISAL_BLOCK_FINISH;
    return out.size() - state_.avail_out;
  }
  bool isBetweenPieces() const override { return isBetweenPieces_; }

 private:
  inflate_state state_{};
  std::optional<isal_gzip_header> header_;  // While it is being read.
  bool isBetweenPieces_ = true;
};

class ZstdUnpacker final : public Unpacker {
 public:
  ZstdUnpacker() {
    if (!context_) throw std::bad_alloc();
  }

  std::size_t unpack(std::string_view& packed, std::span<char> out) override {
    if (isBetweenPieces_ && packed.empty()) return 0;
    ZSTD_inBuffer from{packed.data(), packed.size(), 0};
    ZSTD_outBuffer to{out.data(), out.size(), 0};
    const std::size_t status = ZSTD_decompressStream(context_.get(), &to, &from);
    if (ZSTD_isError(status) != 0) throw BadPacking(ZSTD_getErrorName(status));
    packed.remove_prefix(from.pos);
    isBetweenPieces_ = status == 0;
    return to.pos;
  }
  bool isBetweenPieces() const override { return isBetweenPieces_; }

 private:
  std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context_{ZSTD_createDCtx(), ZSTD_freeDCtx};
  bool isBetweenPieces_ = true;
};

}  // namespace

void appendPacked(Buffer<char>& out, std::string_view text, Compression compression) {
  switch (compression) {
    case Compression::None: return out.append(text.data(), text.size());
    case Compression::Gzip: return appendGzip(out, text);
    case Compression::Zstd: return appendZstd(out, text);
  }
}

std::string_view extensionOfPacking(std::string_view start) {
  if (start.starts_with("\x1F\x8B")) return ".gz";
  return start.starts_with("\x28\xB5\x2F\xFD") ? ".zst" : "";
}

std::unique_ptr<Unpacker> Unpacker::make(Compression compression) {
  if (compression == Compression::Gzip) return std::make_unique<GzipUnpacker>();
  if (compression == Compression::Zstd) return std::make_unique<ZstdUnpacker>();
  return std::make_unique<Copier>();
}

}  // namespace tenon
