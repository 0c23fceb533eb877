#include "core/io/lines/lines.hpp"

namespace tenon {
namespace {

class LineReader final : public TextReader {
 public:
  explicit LineReader(const TextFile& file)
      : TextReader({file.textStart(), {{"line"}, {kTextCell}}}), newline_(file.newline()) {}

  Batch parse(Chunk chunk, Survey& /*survey*/, const FieldMask* /*needed*/) const override {
    Values lines(Type::Text, 0);
    forEachLine(chunk.text(), [&](std::string_view line) { lines.texts.append(line); });
    const std::size_t count = lines.size = lines.texts.size();
    lines.owners.push_back(std::make_shared<Buffer<char>>(std::move(chunk.bytes)));
    return {.rowCount = count, .columns = {Column(std::move(lines))}};
  }

  std::vector<std::size_t> rowStarts(std::string_view text) const override {
    std::vector<std::size_t> starts;
    forEachLine(text, [&](std::string_view line) {
      starts.push_back(static_cast<std::size_t>(line.data() - text.data()));
    });
    return starts;
  }

 private:
  template <class Visit>
  void forEachLine(std::string_view text, Visit visit) const {
    while (!text.empty()) {
      const std::string_view line = text.substr(0, text.find(newline_));
      visit(line.substr(0, line.size() - (line.ends_with('\r') ? 1 : 0)));
      text.remove_prefix(std::min(text.size(), line.size() + 1));
    }
  }

  char newline_;
};

}  // namespace

std::shared_ptr<const TextReader> makeLineReader(const TextFile& file) {
  return std::make_shared<LineReader>(file);
}

}  // namespace tenon
