#include <algorithm>

#include "core/base/wording.hpp"
#include "core/io/json/json.hpp"
#include "core/io/json/json_rows.hpp"

namespace tenon {
namespace {

constexpr std::string_view kJsonSpace = " \t\r\n";
constexpr std::string_view kByteOrderMark = "\uFEFF";
constexpr std::string_view kJsonRemedy = "Each row must be one complete JSON object, such as {\"id\": 1}.";

// Whether each line that is not blank is one of the text's rows, which is all that JSON lines allows.
bool hasRowOnEachLine(std::string_view text, std::size_t rowCount, char newline) {
  for (std::size_t start = 0;
       (start = text.find_first_not_of(kJsonSpace, start)) != std::string_view::npos;) {
    const std::size_t end = text.find(newline, start);
    if (end == std::string_view::npos || text[start] != '{' || rowCount-- == 0) return false;
    start = end;
  }
  return rowCount == 0;
}

// A string cannot hold a line break, so one that is never closed spoils only its own line.
std::size_t endOfString(std::string_view text, std::size_t at) {
  for (++at; at < text.size() && text[at] != '"' && text[at] != '\n'; ++at) at += text[at] == '\\' ? 1 : 0;
  return at;
}

// Files that were joined end to end keep their byte-order marks, which count as white space. Returns whether
// the chunk had any outside its strings.
bool blankByteOrderMarks(Chunk& chunk) {
  const std::string_view text = chunk.text();
  bool hadMark = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '"') {
      at = endOfString(text, at);
    } else if (text.substr(at).starts_with(kByteOrderMark)) {
      std::ranges::fill_n(&chunk.bytes[chunk.begin + at], kByteOrderMark.size(), ' ');
      hadMark = true;
    }
  }
  return hadMark;
}

// What people and other languages write that JSON does not allow, if the row has any outside its strings.
std::string_view foreignSyntax(std::string_view row) {
  char before = ' ';
  for (std::size_t at = 0; at < row.size(); ++at) {
    const char c = row[at];
    if (c == '`') return "a Markdown fence";
    if (c == '/' || c == '#') return "a comment";
    if (c == '\'') return "single quotes";
    if (before == ',' && (c == '}' || c == ']')) return "a comma before a closing bracket";
    if (c == '"') at = endOfString(row, at);
    if (!kJsonSpace.contains(c)) before = c;
  }
  return {};
}

std::string whyNoRow(std::string_view row) {
  const std::string_view foreign = foreignSyntax(row);
  if (!foreign.empty())
    return "What starts here has " + std::string(foreign) + ", which JSON does not allow.";
  if (row.starts_with(',')) return "A comma stands between two objects, but no '[' opens an array of them.";
  return row.starts_with('{') ? "The object that starts here is not valid JSON, or is cut short."
                              : "This is not a JSON object.";
}

// A key that is declared twice is read as the type that the other can be made from.
Survey declaredSurvey(const Schema& declared) {
  Survey survey;
  for (const Field& field : declared) {
    const auto c =
        static_cast<std::size_t>(std::ranges::find(survey.names, field.name) - survey.names.begin());
    if (c == survey.names.size()) {
      survey.names.push_back(field.name);
      survey.kinds.push_back(kEmptyCell);
    } else if (survey.kinds[c] != kTextCell && field.type != Type::Int) {
      continue;
    }
    survey.kinds[c] = kindOfType(field.type);
    survey.shapes[c] = isJson(field.type) ? Shape::declared(field) : Shape{.isAny = true};
  }
  return survey;
}

class JsonReader final : public TextReader {
 public:
  JsonReader(std::uint64_t dataStart, bool isArray, const Schema& declared)
      : TextReader({.dataStart = dataStart, .columns = declaredSurvey(declared), .mayCutAtLines = !isArray}),
        isArray_(isArray) {}

  std::vector<Finding> findings(const Survey& survey) const override {
    const bool isLines = !isArray_ && !survey.rowsShareOrSpanLines;
    return {{"lines", isLines, isLines}};
  }

  Batch parse(Chunk chunk, Survey& survey, const FieldMask* needed) const override {
    try {
      try {
        return readPastMarks(chunk, survey, needed);
      } catch (const simdjson::simdjson_error&) {
        if (chunk.endIsGuessed) throw Surprise();
        throw firstBadRow(chunk);
      }
    } catch (const BadJsonValue& bad) {
      throw chunk.fault(static_cast<std::size_t>(bad.at - chunk.text().data()), "malformed-row", bad.cause,
                        std::string(kJsonRemedy));
    }
  }

  std::vector<std::size_t> rowStarts(std::string_view text) const override {
    std::vector<std::size_t> starts;
    std::size_t depth = 0;
    bool isBetweenRows = true;
    for (std::size_t at = 0; at < text.size(); ++at) {
      const char c = text[at];
      if (depth == 0 && (c == '\n' || (isArray_ && (c == ',' || c == ']')))) {
        isBetweenRows = true;
      } else if (c == kByteOrderMark[0] &&
                 kByteOrderMark.starts_with(text.substr(at, kByteOrderMark.size()))) {
        at += kByteOrderMark.size() - 1;
      } else if (static_cast<unsigned char>(c) > ' ') {
        if (std::exchange(isBetweenRows, false)) starts.push_back(at);
        if (c == '{' || c == '[') ++depth;
        if ((c == '}' || c == ']') && depth > 0) isBetweenRows = --depth == 0;
        if (c == '"') at = endOfString(text, at);
      }
    }
    return starts;
  }

 private:
  // Marks are rare, so they are looked for only in a chunk that fails.
  Batch readPastMarks(Chunk& chunk, Survey& survey, const FieldMask* needed) const {
    try {
      return readRows(chunk, survey, needed);
    } catch (const simdjson::simdjson_error&) {
      if (!blankByteOrderMarks(chunk)) throw;
    } catch (const BadJsonValue&) {
      if (!blankByteOrderMarks(chunk)) throw;
    }
    return readRows(chunk, survey, needed);
  }

  Batch readRows(Chunk& chunk, Survey& survey, const FieldMask* needed) const {
    const auto finish = [&](JsonRows& rows) {
      if (needed == nullptr && !isArray_ && !survey.rowsShareOrSpanLines)
        survey.rowsShareOrSpanLines = !hasRowOnEachLine(chunk.text(), rows.rowCount(), chunk.file->newline());
      rows.widenSurvey();
      if (misfitColumn(survey)) throw firstBadRow(chunk);
      return rows.finish(std::move(chunk.bytes));
    };
    if (!isArray_) {
      JsonRows rows(chunk.bytes.data(), survey, needed, declaredCount());
      if (readLines(chunk.text(), rows)) return finish(rows);
    }
    JsonRows rows(chunk.bytes.data(), survey, needed, declaredCount());
    if (isArray_)
      readElements(chunk, rows);
    else
      readSequence(chunk.text(), rows);
    return finish(rows);
  }

  std::size_t declaredCount() const { return layout().columns.names.size(); }

  // The first declared column that has a value of another type.
  std::optional<std::size_t> misfitColumn(const Survey& survey) const {
    for (std::size_t c = 0; c < declaredCount(); ++c)
      if (survey.field(c) != layout().columns.field(c)) return c;
    return std::nullopt;
  }

  // A whole chunk does not tell where it went wrong, so each row is tried alone.
  Failure firstBadRow(const Chunk& chunk) const {
    const auto malformed = [&](std::size_t position, std::string cause) {
      return chunk.fault(position, "malformed-row", std::move(cause), std::string(kJsonRemedy));
    };
    const std::vector<std::size_t> starts = rowStarts(chunk.text());
    Survey survey = layout().columns;
    for (std::size_t r = 0; r < starts.size(); ++r) {
      const std::size_t end = r + 1 < starts.size() ? starts[r + 1] : chunk.text().size();
      std::string_view row = chunk.text().substr(starts[r], end - starts[r]);
      row = row.substr(0, row.find_last_not_of(kJsonSpace) + 1);
      const bool isDelimited =
          !isArray_ || row.ends_with(r + 1 < starts.size() || !chunk.endsFile ? ',' : ']');
      if (!row.starts_with('{') ||
          !readAlone(row.substr(0, row.size() - (isArray_ && isDelimited ? 1 : 0)), survey))
        return malformed(starts[r], whyNoRow(row));
      if (!isDelimited)
        return malformed(
            starts[r],
            "The object that starts here is followed by neither a comma nor the array's closing bracket.");
      if (const auto c = misfitColumn(survey))
        return chunk.fault(
            starts[r], "wrong-type",
            "In this object, " + quote(survey.names[*c]) + " is not of the type that 'columns' gives it.",
            "Correct the file, or declare the column as 'string'.");
    }
    return malformed(0, "The JSON from here on is not valid.");
  }

  bool readAlone(std::string_view row, Survey& survey) const {
    try {
      JsonRows rows(row.data(), survey, nullptr, declaredCount());
      readSequence(row, rows);
      rows.widenSurvey();
      return rows.rowCount() == 1;
    } catch (const simdjson::simdjson_error&) {
      return false;
    }
  }

  // simdjson parses one line, and those written like it follow at a glance. Where few are, it gets longer
  // stretches. Returns false unless each line is whole rows.
  static bool readLines(std::string_view text, JsonRows& rows) {
    // A chunk that is cut between two rows of a line does not end in a line break.
    const std::string_view unended = text.substr(text.rfind('\n') + 1);
    text.remove_suffix(unended.size());
    const auto parseUpTo = [&](std::size_t position) {
      const std::string_view lines = text.substr(0, std::min(text.find('\n', position), text.size() - 1) + 1);
      text.remove_prefix(lines.size());
      readSequence(lines, rows);
      return lines;
    };
    try {
      for (std::size_t stretch = 0; !text.empty();) {
        const std::size_t before = rows.rowCount();
        const std::string_view model = parseUpTo(0);
        const std::size_t alike = rows.rowCount() == before + 1 ? rows.addAlike(model, text) : 0;
        text.remove_prefix(alike);
        stretch = alike > 0 ? 0 : 4 * stretch + model.size();
        if (stretch > 0 && !text.empty()) parseUpTo(stretch);
      }
      readSequence(unended, rows);
      return true;
    } catch (const simdjson::simdjson_error&) {
      return false;
    }
  }

  static void readSequence(std::string_view text, JsonRows& rows) {
    if (text.find_first_not_of(kJsonSpace) == std::string_view::npos) return;
    // simdjson would skip a mark here but nowhere else.
    if (text.starts_with(kByteOrderMark)) throw simdjson::simdjson_error(simdjson::TAPE_ERROR);
    simdjson::ondemand::document_stream stream =
        parserFor(text.size()).iterate_many(text.data(), text.size(), text.size() + 1);
    auto next = stream.begin();
    // Asked first, since simdjson reads a row that is cut off on into the bytes after the text.
    if (stream.truncated_bytes() > 0) throw simdjson::simdjson_error(simdjson::INCOMPLETE_ARRAY_OR_OBJECT);
    for (; next != stream.end(); ++next) {
      auto document = *next;
      rows.add(document.get_object());
    }
  }

  // Brackets go around the chunk's elements, the closing one in place of the comma after the last.
  static void readElements(Chunk& chunk, JsonRows& rows) {
    const std::size_t size = chunk.text().find_last_not_of(kJsonSpace) + 1;
    if (size == 0 && !chunk.endsFile) return;
    char* const array = &chunk.bytes[chunk.begin - 1];
    array[0] = '[';
    if (!chunk.endsFile) {
      if (array[size] != ',') throw simdjson::simdjson_error(simdjson::TAPE_ERROR);
      array[size] = ']';
    }
    // A message is made from the text as it was.
    const std::unique_ptr<char, void (*)(char*)> comma(chunk.endsFile ? nullptr : array + size,
                                                       [](char* at) { *at = ','; });
    simdjson::ondemand::document document = parserFor(size).iterate(array, size + 1, size + 1 + kPadding);
    for (auto element : document.get_array()) rows.add(element.get_object());
    if (!document.at_end()) throw simdjson::simdjson_error(simdjson::TRAILING_CONTENT);
  }

  bool isArray_;
};

}  // namespace

std::shared_ptr<const TextReader> makeJsonReader(const TextFile& file, const Schema& declared) {
  const Chunk head = file.read(file.textStart(), file.textStart() + (1U << 16U));
  const std::size_t first = head.text().find_first_not_of(kJsonSpace);
  const bool isArray = first != std::string_view::npos && head.text()[first] == '[';
  return std::make_shared<JsonReader>(file.textStart() + (isArray ? first + 1 : 0), isArray, declared);
}

}  // namespace tenon
