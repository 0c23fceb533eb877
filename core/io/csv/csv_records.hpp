// The careful CSV parser. It defines what a file means; the tokenizer is a shortcut for
// chunks that are already in the regular form that `regularise` gives.
#pragma once

#include <memory_resource>
#include <optional>
#include <string_view>
#include <vector>

#include "core/io/text/text_file.hpp"

namespace tenon {

struct CsvDialect {
  char delimiter = ',';
  bool skipsSpaces = false;  ///< Whether spaces before a cell are only layout, as in `id, name`.
  std::string comment = {};  ///< What starts a line that is no row; empty for nothing.
  bool hasQuotes = true;     ///< Or else `"` is a character like any other.

  /// The text that a cell stands for.
  std::string textOf(std::string_view cell) const;
};

struct CsvRecord {
  enum class Flaw : std::uint8_t { None, UnclosedQuote, TextAfterQuote };

  std::size_t begin = 0;
  std::size_t end = 0;                       ///< Past the line break.
  std::pmr::vector<std::string_view> cells;  ///< With their quotes.
  Flaw flaw = Flaw::None;
  std::size_t flawAt = 0;  ///< The opening quote of the first flawed cell.

  /// No text but separators, or nothing but spaces in a table of several columns.
  bool isBlank(std::size_t columnCount) const;
  std::size_t filledCount() const;
  /// The cell less its quotes and the spaces around it; empty past the end of a short row.
  std::string_view content(std::size_t column) const;
};

/// Reads the record at `record.end` into `record`; false at the end of the text. A quote is special only at
/// the start of a cell, and LF, CRLF and CR all end a line. Comment lines are passed over.
bool readNextRecord(std::string_view text, const CsvDialect& dialect, CsvRecord& record);

/// For a text that follows a line break, which may have been inside quotes: the start of the first row. The
/// first quote that has a cell's edge on one side only tells which it was. With no telling, it is 0.
std::size_t likelyRowStart(std::string_view text, char delimiter, char newline);

/// The position after the line break that follows `at`, whatever quotes lie between.
std::size_t pastLine(std::string_view text, std::size_t at);

std::string_view withoutSpaces(std::string_view text);
std::string unquotedCell(std::string_view cell);
/// The first line of a record of `text`, for a message.
std::string quoteLine(std::string_view text, const CsvRecord& record);

/// Throws if the record is flawed: Surprise if it may just go on in the next chunk, else Failure.
void requireSound(const CsvRecord& record, const Chunk& chunk);

/// The chunk's rows with exactly `columnCount` cells each, LF endings, and quotes only around whole cells.
Buffer<char> regularise(const Chunk& chunk, const CsvDialect& dialect, std::size_t columnCount);

/// Appends `text` in quotes, with its own quotes doubled.
void appendQuoted(Buffer<char>& out, std::string_view text);

}  // namespace tenon
