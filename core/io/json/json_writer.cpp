#include <algorithm>
#include <cmath>

#include "core/io/json/json.hpp"
#include "core/io/text/byte_scan.hpp"

namespace tenon {
namespace {

bool needsEscapes(std::string_view text) {
  return scan::anyByte(text, [](scan::Vector bytes) {
    return scan::hn::Or(scan::hn::Or(scan::equal(bytes, '"'), scan::equal(bytes, '\\')),
                        scan::atMost(bytes, 0x1F));
  });
}

std::string_view asJsonString(std::string_view text, TextArena& arena) {
  if (needsEscapes(text)) {
    std::string escaped;
    appendJsonString(escaped, text);
    return arena.copy(escaped);
  }
  char* quoted = arena.allocate(text.size() + 2);
  quoted[0] = '"';
  *copyPadded(quoted + 1, text) = '"';
  return {quoted, text.size() + 2};
}

void refuseInfinity(const Batch& batch, const Values& values) {
  for (std::size_t row = 0; row < values.doubles.size(); ++row) {
    if (std::isinf(values.doubles[row]))
      throw Failure({.code = "infinite-number",
                     .message = "This row has an infinite number, which JSON cannot hold.",
                     .remedy = "Filter the row out, or write the field as str(...).",
                     .data = batch.locate(row)});
  }
}

class JsonWriter final : public RowWriter {
 public:
  JsonWriter(const Schema& schema, std::string_view linePrefix) {
    std::string lead = std::string(linePrefix) + '{';
    for (const Field& field : schema) {
      appendJsonString(lead, field.name);
      leads_.push_back(lead + ':');
      lead = ",";
    }
    ending_ = schema.empty() ? lead + "}\n" : "}\n";
  }

  // Where a column's texts all stand as they are, their quotes are part of the leads.
  void render(const Batch& batch, Buffer<char>& out) const override {
    TextArena arena;
    std::vector<Strand> strands;
    std::vector<SharedValues> decoded;
    std::string closing;
    for (std::size_t c = 0; c < batch.columns.size(); ++c) {
      const Column& column = batch.columns[c];
      const SharedValues texts =
          holdsTexts(column.type()) && !isVerbatim(column) ? decoded.emplace_back(column.values()) : nullptr;
      const bool isBare =
          texts && texts->type == Type::Text &&
          std::cmp_equal(std::ranges::count(texts->states, CellState::Present), texts->states.size()) &&
          std::ranges::none_of(texts->texts, needsEscapes);
      const std::string quote = isBare ? "\"" : "";
      strands.push_back({arena.copy(std::exchange(closing, quote) + leads_[c] + quote),
                         isBare  ? texts->texts
                         : texts ? textTokens(*texts, arena)
                                 : tokens(batch, column, arena)});
    }
    weave(strands, batch.rowCount, arena.copy(closing + ending_), out);
  }

 private:
  static bool isVerbatim(const Column& column) {
    const Spelled* spelled = column.spelled();
    return spelled != nullptr && spelled->verbatim && spelled->cells->syntax == Syntax::Json;
  }

  Buffer<std::string_view> tokens(const Batch& batch, const Column& column, TextArena& arena) const {
    const Spelled* spelled = column.spelled();
    if (isVerbatim(column)) {
      auto texts = cellTexts(*spelled->cells, {spelled->index, spelled->index}, column.selection().get());
      for (std::string_view& text : texts)
        if (text.empty()) text = null_;
      return texts;
    }
    if ((spelled == nullptr || !spelled->verbatim) && column.type() == Type::Double)
      refuseInfinity(batch, *column.values());
    return scalarTexts(column, null_, arena);
  }

  Buffer<std::string_view> textTokens(const Values& values, TextArena& arena) const {
    Buffer<std::string_view> texts = values.texts;
    for (std::size_t row = 0; row < values.size; ++row) {
      if (values.isNull(row))
        texts[row] = null_;
      else if (!isJson(values.type))
        texts[row] = asJsonString(texts[row], arena);
    }
    return texts;
  }

  TextArena literals_;
  std::vector<std::string> leads_;
  std::string ending_;
  std::string_view null_ = literals_.copy("null");
};

}  // namespace

std::shared_ptr<const RowWriter> makeJsonWriter(const Schema& schema, std::string_view linePrefix) {
  return std::make_shared<JsonWriter>(schema, linePrefix);
}

}  // namespace tenon
