#include "core/insight/row_search.hpp"

#include <unicode/bytestream.h>
#include <unicode/casemap.h>

#include <algorithm>

#include "core/base/ascii.hpp"
#include "core/io/text/row_writer.hpp"

namespace tenon {
namespace {

void foldCase(std::string_view text, std::string& folded) {
  if (isAscii(text)) {
    lowerAsciiInPlace(folded = text);
    return;
  }
  folded.clear();
  icu::StringByteSink<std::string> sink(&folded);
  UErrorCode status = U_ZERO_ERROR;
  icu::CaseMap::utf8Fold(0, text, sink, nullptr, status);
}

class RowSearch final : public Operator {
 public:
  explicit RowSearch(std::string_view text) { foldCase(text, wanted_); }

  void apply(Batch batch, const Emit& emit) const override {
    std::vector<bool> isFound(batch.rowCount);
    std::string folded;
    for (const Column& column : batch.columns) {
      TextArena arena;
      const SharedValues values = holdsTexts(column.type()) ? column.values() : nullptr;
      const Buffer<std::string_view> texts = values ? values->texts : scalarTexts(column, kNoText, arena);
      for (std::size_t row = 0; row < texts.size(); ++row) {
        if (isFound[row] || texts[row].empty()) continue;
        foldCase(texts[row], folded);
        isFound[row] = folded.contains(wanted_);
      }
    }
    const auto found = std::make_shared<Selection>();
    for (RowId row = 0; row < batch.rowCount; ++row)
      if (isFound[row]) found->rows.append(row);
    emit(select(batch, found));
  }

 private:
  std::string wanted_;
};

}  // namespace

std::shared_ptr<const Operator> makeRowSearch(std::string_view text) {
  return std::make_shared<RowSearch>(text);
}

}  // namespace tenon
