#include <array>

#include "core/io/lines/lines.hpp"

namespace tenon {
namespace {

class LineWriter final : public RowWriter {
 public:
  void render(const Batch& batch, Buffer<char>& out) const override {
    TextArena arena;
    const SharedValues values = batch.columns[0].values();
    Strand strand{kNoText, values->texts};
    if (!holdsTexts(values->type)) strand.texts = scalarTexts(Column(values), arena.copy("nan"), arena);
    const std::array bools{arena.copy("False"), arena.copy("True")};
    const std::string_view none = arena.copy("None");
    for (std::size_t row = 0; row < values->size; ++row) {
      if (values->isNull(row))
        strand.texts[row] = none;
      else if (values->type == Type::Bool)
        strand.texts[row] = bools[static_cast<std::size_t>(values->ints[row])];
    }
    weave({&strand, 1}, batch.rowCount, arena.copy("\n"), out);
  }
};

}  // namespace

std::shared_ptr<const RowWriter> makeLineWriter() { return std::make_shared<LineWriter>(); }

}  // namespace tenon
