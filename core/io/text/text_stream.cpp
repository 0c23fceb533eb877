#include "core/io/text/text_stream.hpp"

#include "core/base/wording.hpp"

namespace tenon {
namespace {

constexpr std::size_t kStreamBlock = std::size_t{256} << 10U;
constexpr std::size_t kLongestMark = 4;
// Past this size, a file that swells more than data does is taken to be a trap for the disk.
constexpr std::uint64_t kFreeUnpackedBytes = std::uint64_t{256} << 20U;
constexpr std::uint64_t kMostSwelling = 500;

}  // namespace

TextStream::TextStream(std::filesystem::path path, const std::string& encoding)
    : path_(std::move(path)),
      file_(openInput(path_)),
      stamp_(file_.stamp()),
      isPacked_(FileName(path_).compression != Compression::None),
      unpacker_(Unpacker::make(FileName(path_).compression)) {
  unpackBlock(kLongestMark);
  chooseEncoding(encoding);
}

void TextStream::chooseEncoding(const std::string& given) {
  const auto marked = markedEncoding({block_.data(), block_.size()});
  const std::string exact = marked.value_or(given.empty() ? std::string(kUtf8) : given);
  encoding_ = !marked || marked == kUtf8 ? exact : exact.substr(0, exact.rfind('-'));
  if (!given.empty() && given != exact && given != encoding_)
    fail("wrong-encoding",
         "The file's byte-order mark says that it is in " + encoding_ + ", not " + given + ".",
         "Remove the option 'encoding'.");
  if ((exact == "utf-16" || exact == "utf-32") && !block_.empty())
    fail("wrong-encoding", "The file has no byte-order mark, which " + exact + " needs.",
         "Set 'encoding' to " + exact + "-le or " + exact + "-be.");
  if (exact != kUtf8) decoder_.emplace(exact);
}

void TextStream::fail(std::string code, std::string message, std::string remedy) const {
  throw Failure({.code = std::move(code),
                 .message = std::move(message),
                 .remedy = std::move(remedy),
                 .data = Location{path_.string()}});
}

// Fewer bytes only at the end.
void TextStream::unpackBlock(std::size_t size) {
  const auto failUnpacking = [&](const std::string& cause) {
    fail("bad-compression", "The file cannot be unpacked: " + cause + ".",
         "Fetch it again, or pack it with the usual settings. If it is plain text, take " +
             quote(FileName(path_).compression == Compression::Gzip ? ".gz" : ".zst") + " off its name.");
  };
  block_.resize(size);
  std::size_t filled = 0;
  while (filled < size) {
    if (unused_.empty()) {
      packed_.resize(std::min<std::uint64_t>(size, stamp_.size - packedSize_));
      readUnchanged(file_, path_, stamp_, packedSize_, packed_);
      packedSize_ += packed_.size();
      unused_ = {packed_.data(), packed_.size()};
    }
    try {
      const std::size_t count = unpacker_->unpack(unused_, std::span(block_).subspan(filled));
      filled += count;
      if (count > 0 || !packed_.empty()) continue;
    } catch (const BadPacking& bad) {
      failUnpacking(bad.what());
    }
    if (!unpacker_->isBetweenPieces()) failUnpacking("it is cut short");
    break;
  }
  block_.resize(filled);
  unpackedSize_ += filled;
  if (unpackedSize_ > std::max(kFreeUnpackedBytes, kMostSwelling * packedSize_))
    fail("unpacks-too-large",
         "The file unpacks to more than 256 MB and " + groupDigits(kMostSwelling) + " times its own size.",
         "If you trust it, unpack it yourself first.");
}

std::string_view TextStream::next() {
  decoded_.clear();
  do {
    if (!std::exchange(isBlockNew_, false)) unpackBlock(kStreamBlock);
    if (!decoder_) return {block_.data(), block_.size()};
    decoder_->append(decoded_, block_.empty() ? "" : std::string_view(block_), block_.empty());
  } while (decoded_.empty() && !block_.empty());
  return decoded_;
}

}  // namespace tenon
