#include <cmath>

#include "core/io/json/json.hpp"
#include "core/io/text/byte_scan.hpp"

namespace tenon {
namespace {

std::string_view asJsonString(std::string_view text, TextArena& arena) {
  const bool needsEscapes = scan::anyByte(text, [](scan::Vector bytes) {
    return scan::hn::Or(scan::hn::Or(scan::equal(bytes, '"'), scan::equal(bytes, '\\')),
                        scan::atMost(bytes, 0x1F));
  });
  if (needsEscapes) {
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
      leads_.push_back(literals_.copy(lead + ':'));
      lead = ",";
    }
    ending_ = literals_.copy(schema.empty() ? lead + "}\n" : "}\n");
  }

  void render(const Batch& batch, Buffer<char>& out) const override {
    TextArena arena;
    std::vector<Strand> strands;
    for (std::size_t c = 0; c < batch.columns.size(); ++c)
      strands.push_back({leads_[c], tokens(batch, batch.columns[c], arena)});
    weave(strands, batch.rowCount, ending_, out);
  }

 private:
  Buffer<std::string_view> tokens(const Batch& batch, const Column& column, TextArena& arena) const {
    const Spelled* spelled = column.spelled();
    if (spelled != nullptr && spelled->verbatim && spelled->cells->syntax == Syntax::Json) {
      auto texts = cellTexts(*spelled->cells, {spelled->index, spelled->index}, column.selection().get());
      for (std::string_view& text : texts)
        if (text.empty()) text = null_;
      return texts;
    }
    if (!holdsTexts(column.type())) {
      if ((spelled == nullptr || !spelled->verbatim) && column.type() == Type::Double)
        refuseInfinity(batch, *column.values());
      return scalarTexts(column, null_, arena);
    }
    const SharedValues values = column.values();
    Buffer<std::string_view> texts(values->size);
    for (std::size_t row = 0; row < values->size; ++row) {
      if (values->isNull(row))
        texts[row] = null_;
      else
        texts[row] =
            isJson(values->type) ? arena.copy(values->texts[row]) : asJsonString(values->texts[row], arena);
    }
    return texts;
  }

  TextArena literals_;
  std::vector<std::string_view> leads_;
  std::string_view ending_;
  std::string_view null_ = literals_.copy("null");
};

}  // namespace

std::shared_ptr<const RowWriter> makeJsonWriter(const Schema& schema, std::string_view linePrefix) {
  return std::make_shared<JsonWriter>(schema, linePrefix);
}

}  // namespace tenon
