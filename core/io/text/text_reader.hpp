// What a text format has to supply. Chunking, whole-file types and threads are TextTable's.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/io/table.hpp"
#include "core/io/text/shape.hpp"
#include "core/io/text/text_file.hpp"
#include "core/table/batch.hpp"
#include "core/table/spelling.hpp"

namespace tenon {

inline constexpr std::size_t kMostColumns = 16384;

/// The columns seen so far in a file, and the kinds of their cells.
struct Survey {
  std::vector<std::string> names;
  std::vector<CellKinds> kinds;
  bool rowsAreLines = true;  ///< Whether each line was one row, so that a cut at any line break is safe.
  bool rowsShareOrSpanLines = false;  ///< As above, but blank lines do not count. Only JSON's reader tells.
  std::map<std::size_t, Shape> shapes = {};  ///< By position, for the columns that have nested values.

  Shape shape(std::size_t column) const { return shapes.contains(column) ? shapes.at(column) : Shape(); }
  Field field(std::size_t column) const {
    const Type type = typeOfKinds(kinds[column]);
    return {names[column], type, type == Type::Nested ? shape(column).detail() : Detail()};
  }
  /// Widens a column by one of another survey.
  void widen(std::size_t column, const Survey& other, std::size_t otherColumn) {
    kinds[column] |= other.kinds[otherColumn];
    if (other.shapes.contains(otherColumn)) shapes[column].merge(other.shapes.at(otherColumn));
  }
};

/// Made from the start of one file, and immutable.
class TextReader {
 public:
  struct Layout {
    std::uint64_t dataStart = 0;
    Survey columns = {};        ///< As far as a header tells.
    bool mayCutAtLines = true;  ///< Whether that is worth a guess.
    /// The last this many columns have no name, as after a separator at the end of each row. They exist only
    /// as far as they have values.
    std::size_t unnamedCount = 0;
    std::vector<Finding> findings = {};
    std::size_t guessWindow = 0;  ///< How many bytes `guessRowStart` should see, if it is worth asking.
  };

  explicit TextReader(Layout layout) : layout_(std::move(layout)) {}
  virtual ~TextReader() = default;

  const Layout& layout() const { return layout_; }
  /// What it has worked out, once `survey` is all that is known of the rows.
  virtual std::vector<Finding> findings(const Survey& /*survey*/) const { return layout_.findings; }

  /// Checks every row's shape and widens `survey` by the needed columns, whose cells it returns. With no
  /// `needed` it widens by all columns and only counts the rows.
  virtual Batch parse(Chunk chunk, Survey& survey, const FieldMask* needed) const = 0;

  /// Where each row that `parse` would give starts. Slow but sure: `text` starts at a row and may end inside
  /// one.
  virtual std::vector<std::size_t> rowStarts(std::string_view text) const = 0;

  /// For a text that follows a line break: where the first row seems to start, which is after a line break
  /// too. A wrong guess shows as a Surprise in the chunk that it ends.
  virtual std::size_t guessRowStart(std::string_view /*text*/) const { return 0; }

 private:
  Layout layout_;
};

}  // namespace tenon
