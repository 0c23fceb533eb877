#include "core/io/text/compression.hpp"

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

namespace tenon {
namespace {

constexpr int kGzipWindow = 16 + MAX_WBITS;

void pointStream(z_stream& stream, std::string_view in, std::span<char> out) {
  stream.next_in = reinterpret_cast<const Bytef*>(in.data());
  stream.avail_in = static_cast<uInt>(in.size());
  stream.next_out = reinterpret_cast<Bytef*>(out.data());
  stream.avail_out = static_cast<uInt>(out.size());
}

void appendGzip(Buffer<char>& out, std::string_view text) {
  constexpr int kMemoryLevel = 8;
  z_stream stream{};
  if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, kGzipWindow, kMemoryLevel,
                   Z_DEFAULT_STRATEGY) != Z_OK)
    throw std::bad_alloc();
  const std::unique_ptr<z_stream, decltype(&deflateEnd)> owner(&stream, deflateEnd);
  const std::size_t room = deflateBound(&stream, text.size());
  pointStream(stream, text, {out.extend(room), room});
  if (deflate(&stream, Z_FINISH) != Z_STREAM_END || stream.total_in != text.size())
    throw std::logic_error("gzip did not take all of a text");
  out.resize(out.size() - stream.avail_out);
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
  GzipUnpacker() {
    if (inflateInit2(&stream_, kGzipWindow) != Z_OK) throw std::bad_alloc();
  }
  GzipUnpacker(const GzipUnpacker&) = delete;
  GzipUnpacker& operator=(const GzipUnpacker&) = delete;
  ~GzipUnpacker() override { inflateEnd(&stream_); }

  std::size_t unpack(std::string_view& packed, std::span<char> out) override {
    // Zeros may pad a file.
    if (isBetweenPieces_) packed.remove_prefix(std::min(packed.find_first_not_of('\0'), packed.size()));
    if (isBetweenPieces_ && packed.empty()) return 0;
    pointStream(stream_, packed, out);
    const int status = inflate(&stream_, Z_NO_FLUSH);
    if (status != Z_OK && status != Z_STREAM_END && status != Z_BUF_ERROR)
      throw BadPacking(stream_.msg != nullptr ? stream_.msg : zError(status));
    packed.remove_prefix(packed.size() - stream_.avail_in);
    isBetweenPieces_ = status == Z_STREAM_END;
    if (isBetweenPieces_) inflateReset(&stream_);
    return out.size() - stream_.avail_out;
  }
  bool isBetweenPieces() const override { return isBetweenPieces_; }

 private:
  z_stream stream_{};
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
