// A file from its start as UTF-8: unpacked as its name says, and decoded as its byte-order mark or the user
// says.
#pragma once

#include "core/base/files.hpp"
#include "core/io/text/compression.hpp"
#include "core/io/text/encoding.hpp"

namespace tenon {

/// Failures throw Failure.
class TextStream {
 public:
  /// `encoding` is canonical, or empty if the user gave none.
  TextStream(std::filesystem::path path, const std::string& encoding);

  const platform::FileStamp& stamp() const { return stamp_; }
  /// As the option would say it.
  const std::string& encoding() const { return encoding_; }
  /// Whether the file holds just the bytes that `next` gives.
  bool isPlain() const { return !isPacked_ && !decoder_; }

  /// The next piece, which lasts until the next call; empty at the end. It is not checked to be UTF-8.
  std::string_view next();

 private:
  void chooseEncoding(const std::string& given);
  void unpackBlock(std::size_t size);
  [[noreturn]] void fail(std::string code, std::string message, std::string remedy) const;

  std::filesystem::path path_;
  platform::File file_;
  platform::FileStamp stamp_;
  bool isPacked_;
  std::unique_ptr<Unpacker> unpacker_;
  std::string encoding_;
  std::optional<Decoder> decoder_;

  Buffer<char> packed_;
  std::string_view unused_;  ///< Of `packed_`.
  std::uint64_t packedSize_ = 0;
  std::uint64_t unpackedSize_ = 0;
  Buffer<char> block_;
  bool isBlockNew_ = true;
  std::string decoded_;
};

}  // namespace tenon
