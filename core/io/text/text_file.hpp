// A data file, read in chunks of whole rows. It uses pread, not mmap: that is as fast here, and a file that
// is cut short gives an error instead of a crash.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>

#include "core/base/buffer.hpp"
#include "core/base/diagnostic.hpp"
#include "core/io/text/stored_text.hpp"

namespace tenon {

inline constexpr std::size_t kLongestRow = std::size_t{64} << 20U;

class TextFile;

/// Whole rows, ending in a line break unless JSON rows share a line. The byte before them may be overwritten.
struct Chunk {
  Buffer<char> bytes;
  std::size_t begin = 0;
  std::size_t end = 0;
  std::uint64_t offset = 0;   ///< Of `begin`, in the file.
  bool endIsGuessed = false;  ///< It is at a line break, which might lie inside a row.
  bool endsFile = false;
  const TextFile* file = nullptr;

  std::string_view text() const { return {bytes.data() + begin, end - begin}; }
  /// An error at a position in `text()`.
  Failure fault(std::size_t position, std::string code, std::string message, std::string remedy) const;
};

/// Any number of threads may read. Failures throw Failure.
class TextFile {
 public:
  /// What its first bytes tell.
  struct Opening {
    std::uint64_t textStart = 0;
    char newline = '\n';
  };

  /// `known` is from an earlier TextFile of the same text.
  explicit TextFile(std::shared_ptr<const StoredText> text, std::optional<Opening> known = std::nullopt);
  explicit TextFile(const std::filesystem::path& path) : TextFile(TextStore().open(path)) {}

  const std::shared_ptr<const StoredText>& stored() const { return text_; }
  const Opening& opening() const { return opening_; }
  const std::filesystem::path& path() const { return text_->path; }
  /// Of the text, which all offsets are into.
  std::uint64_t size() const { return text_->size; }
  /// Past any byte-order mark.
  std::uint64_t textStart() const { return opening_.textStart; }
  /// What ends a line: LF, or CR in a file that has little else.
  char newline() const { return opening_.newline; }

  /// Just these bytes, or as many as there are.
  Chunk read(std::uint64_t begin, std::uint64_t end) const;
  /// The lines that start in this range; `begin` itself starts one if `beginsLine`.
  Chunk readLines(std::uint64_t begin, std::uint64_t end, bool beginsLine) const;
  /// Moves the ends of what `readLines` gave onwards, each by what `skip` says of the `window` bytes after
  /// it. Neighbouring chunks so agree on their border. False if the chunk would then end before it begins.
  bool moveEnds(Chunk& chunk, bool beginsRow, std::size_t window,
                const std::function<std::size_t(std::string_view)>& skip) const;

  /// Counts lines from the top, so it is for messages only.
  Location locate(std::uint64_t offset) const;
  Failure rowTooLong(std::uint64_t offset) const;

 private:
  void append(Buffer<char>& bytes, std::uint64_t offset, std::uint64_t count) const;
  void inspectStart();

  std::shared_ptr<const StoredText> text_;
  std::optional<platform::File> file_;  ///< Unless there is a copy.
  Opening opening_;
};

/// Throws, naming the line, unless the chunk is UTF-8.
void requireUtf8(const Chunk& chunk);

}  // namespace tenon
