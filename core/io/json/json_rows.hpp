// Turns the objects of one chunk into columns. A value stays a token of the chunk unless it has to be
// rewritten: a string with escapes, or a nested value, which is checked and made compact.
#pragma once

#include <simdjson.h>

#include <unordered_map>

#include "core/io/json/json_values.hpp"
#include "core/io/text/text_reader.hpp"

namespace tenon {

class JsonRows {
 public:
  /// `survey` and `needed` are as for TextReader::parse. The first `declaredCount` columns are declared.
  JsonRows(const char* text, Survey& survey, const FieldMask* needed, std::size_t declaredCount);

  /// Throws simdjson_error or BadJsonValue.
  void add(simdjson::ondemand::object object);

  /// Adds the rows at the start of `text` that are written just like `model`, the line of the row added last,
  /// and returns their size. Only their values need a look, which is several times as fast as parsing
  /// them. `text` must be whole lines, since a token is scanned up to a line break, and end at the same place
  /// in every call.
  std::size_t addAlike(std::string_view model, std::string_view text);

  std::size_t rowCount() const { return cells_.rowCount; }

  void widenSurvey();
  /// After `widenSurvey`. Takes the buffer that `text` pointed to.
  Batch finish(Buffer<char> text);

 private:
  static constexpr std::size_t kUnneeded = std::numeric_limits<std::size_t>::max();

  struct Rewritten {
    std::size_t row;
    std::string_view text;
  };
  struct ColumnState {
    std::size_t mark = kUnneeded;  ///< The first of its two in each row.
    bool nameIsPlain = true;       ///< Whether a key may be compared with it without unescaping.
    CellKinds kinds = kEmptyCell;
    std::vector<Rewritten> rewritten;
    std::unique_ptr<NestedJson> nested;  ///< Made for the first nested value.
  };

  struct Token {
    std::size_t column;
    std::string_view text;
  };

  struct Slot;

  std::vector<Slot> slotsOf(std::string_view model, TextArena& arena) const;
  /// These two return the end of what they added, or null.
  const char* addRowAlike(std::span<Slot> slots, const char* at, const std::uint32_t*& stop);
  const char* addNested(const Slot& slot, const char* at);
  std::size_t columnOf(simdjson::ondemand::field& field, std::size_t expected);
  CellKind readValue(simdjson::ondemand::value value, std::string_view token, std::size_t position);
  std::uint32_t* addMarks();
  void rewrite(ColumnState& column, std::string_view text);
  void forgetRewrite(ColumnState& column) const;

  const char* text_;
  Survey& survey_;
  std::size_t declaredCount_;
  std::vector<ColumnState> columns_;
  std::vector<Token> lastRow_;
  Buffer<std::uint32_t> stops_;
  std::unordered_map<std::string, std::size_t> positions_;  ///< Filled when a key first comes out of order.
  std::shared_ptr<TextArena> arena_ = std::make_shared<TextArena>();
  Cells cells_{.syntax = Syntax::Json};
};

}  // namespace tenon
