#include "core/io/text/text_file.hpp"

#include <simdjson.h>

#include <algorithm>

#include "core/base/files.hpp"
#include "core/base/wording.hpp"
#include "core/io/text/byte_scan.hpp"
#include "core/io/text/compression.hpp"

namespace tenon {
namespace {

// Read with each chunk, in the hope that its last line ends there.
constexpr std::uint64_t kOverhang = 2048;
constexpr std::uint64_t kStartBytes = 1U << 16U;

std::string encodingRemedy(const StoredText& text) {
  if (text.encoding != "utf-8") return "Set 'encoding' to the one that the file was saved in.";
  return "Name its encoding with the option 'encoding', such as windows-1252, or save it as UTF-8.";
}

}  // namespace

Failure Chunk::fault(std::size_t position, std::string code, std::string message, std::string remedy) const {
  return Failure({.code = std::move(code),
                  .message = std::move(message),
                  .remedy = std::move(remedy),
                  .data = file->locate(offset + position)});
}

TextFile::TextFile(std::shared_ptr<const StoredText> text, std::optional<Opening> known)
    : text_(std::move(text)), opening_(known.value_or(Opening())) {
  if (!text_->copy) file_.emplace(openInput(path()));
  if (!known) inspectStart();
}

void TextFile::inspectStart() {
  Buffer<char> bytes;
  append(bytes, 0, kStartBytes);
  const std::string_view start(bytes.data(), bytes.size());
  // A stray zero byte is just a character, but UTF-16 and binary formats have many.
  const std::string packing(extensionOfPacking(start));
  const bool isPacked = !packing.empty();
  if (isPacked || scan::count(start, '\0') > 3)
    throw Failure({.code = "not-utf8",
                   .message = isPacked ? "This file is compressed, but its name does not say so."
                                       : "This is not " + text_->encoding + " text: it has many zero bytes.",
                   .remedy = isPacked
                                 ? "End its name in " + packing + "."
                                 : "Read a binary format with its own step. For UTF-16 with no byte-order "
                                   "mark, set 'encoding' to utf-16-le.",
                   .data = Location{path().string(), 1, 1}});
  if (start.starts_with("\xEF\xBB\xBF")) opening_.textStart = 3;
  if (scan::count(start, '\r') > 2 * scan::count(start, '\n') + 1) opening_.newline = '\r';
}

void TextFile::append(Buffer<char>& bytes, std::uint64_t offset, std::uint64_t count) const {
  count = std::min(count, size() - std::min(offset, size()));
  const std::span<char> room(bytes.extend(count), count);
  if (file_)
    readUnchanged(*file_, path(), text_->stamp, offset, room);
  else
    text_->copy->read(text_->offsetInCopy + offset, room);
}

Chunk TextFile::read(std::uint64_t begin, std::uint64_t end) const {
  Chunk chunk{.begin = 1, .offset = begin, .endsFile = end >= size(), .file = this};
  chunk.bytes.reserve(std::min(end, size()) - begin + 2);
  chunk.bytes.append(newline());
  append(chunk.bytes, begin, end - begin);
  if (chunk.endsFile && chunk.bytes.end()[-1] != newline()) chunk.bytes.append(newline());
  chunk.end = chunk.bytes.size();
  return chunk;
}

Chunk TextFile::readLines(std::uint64_t begin, std::uint64_t end, bool beginsLine) const {
  // A line starts in the range if the break before it lies in the range moved back by one.
  const std::uint64_t from = beginsLine ? begin : begin - 1;
  Chunk chunk = read(from, end + kOverhang);
  const auto afterBreak = [&](std::size_t position) {
    return std::string_view(chunk.bytes.data(), chunk.bytes.size()).find(newline(), position) + 1;
  };
  const std::size_t lastOwn = std::min(end, size()) - from;
  if (!beginsLine) {
    chunk.begin = afterBreak(1);
    if (chunk.begin == 0 || chunk.begin > lastOwn) return {.file = this};
    chunk.offset = from + chunk.begin - 1;
  }
  for (chunk.end = afterBreak(lastOwn); chunk.end == 0;) {
    const std::size_t searched = chunk.bytes.size();
    if (searched - lastOwn > kLongestRow) {
      const std::size_t lastLine = std::string_view(chunk.bytes.data(), lastOwn).rfind(newline());
      throw rowTooLong(from + lastLine);
    }
    append(chunk.bytes, from + searched - 1, searched);
    if (chunk.bytes.size() == searched) chunk.bytes.append(newline());
    chunk.end = afterBreak(searched);
  }
  chunk.endsFile = from + chunk.end - 1 >= size();
  chunk.endIsGuessed = !chunk.endsFile;
  return chunk;
}

bool TextFile::moveEnds(Chunk& chunk, bool beginsRow, std::size_t window,
                        const std::function<std::size_t(std::string_view)>& skip) const {
  const std::uint64_t origin = chunk.offset - chunk.begin;
  const std::size_t windowEnd = std::min<std::uint64_t>(chunk.end + window, size() - origin);
  if (windowEnd > chunk.bytes.size())
    append(chunk.bytes, origin + chunk.bytes.size(), windowEnd - chunk.bytes.size());
  const auto moved = [&](std::size_t at) {
    return at < windowEnd ? at + skip({&chunk.bytes[at], std::min(window, windowEnd - at)}) : at;
  };
  if (!beginsRow) chunk.begin = moved(chunk.begin);
  chunk.end = moved(chunk.end);
  chunk.offset = origin + chunk.begin;
  chunk.endsFile = origin + chunk.end >= size();
  chunk.endIsGuessed = !chunk.endsFile;
  return chunk.begin <= chunk.end;
}

Location TextFile::locate(std::uint64_t offset) const {
  constexpr std::uint64_t kStep = 1U << 20U;
  Location location{path().string(), 1, 1};
  Buffer<char> bytes;
  for (std::uint64_t at = textStart(); at < offset; at += kStep) {
    bytes.clear();
    append(bytes, at, std::min(kStep, offset - at));
    std::string_view text(bytes.data(), bytes.size());
    for (std::size_t found = text.find(newline()); found != std::string_view::npos;
         found = text.find(newline())) {
      text.remove_prefix(found + 1);
      ++location.line;
      location.column = 1;
    }
    location.column += characterCount(text);
  }
  return location;
}

Failure TextFile::rowTooLong(std::uint64_t offset) const {
  return Failure({.code = "row-too-long",
                  .message = "The row that starts here goes on for more than 64 MB.",
                  .remedy = "Look for a quote or a bracket in it that is never closed.",
                  .data = locate(offset)});
}

void requireUtf8(const Chunk& chunk) {
  const std::string_view text = chunk.text();
  if (text.empty() || simdjson::validate_utf8(text)) return;
  std::size_t at = 0;
  for (std::size_t size = 1; at < text.size(); at += std::exchange(size, 1)) {
    while (at + size < text.size() && continuesCharacter(text[at + size])) ++size;
    if (!simdjson::validate_utf8(text.substr(at, size))) break;
  }
  const StoredText& stored = *chunk.file->stored();
  throw chunk.fault(at, "not-utf8", "The bytes here are not " + stored.encoding + " text.",
                    encodingRemedy(stored));
}

}  // namespace tenon
