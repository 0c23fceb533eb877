#include <algorithm>

#include "core/io/json/json.hpp"
#include "core/io/json/json_rows.hpp"

namespace tenon {
namespace {

constexpr std::string_view kJsonSpace = " \t\r\n";
constexpr std::string_view kJsonRemedy = "Each row must be one complete JSON object, such as {\"id\": 1}.";

simdjson::ondemand::parser& threadParser() {
  thread_local simdjson::ondemand::parser parser;
  return parser;
}

class JsonReader final : public TextReader {
 public:
  JsonReader(std::uint64_t dataStart, bool isArray)
      : TextReader({.dataStart = dataStart, .mayCutAtLines = !isArray}), isArray_(isArray) {}

  Batch parse(Chunk chunk, Survey& survey, const FieldMask* needed) const override {
    try {
      return readRows(chunk, survey, needed);
    } catch (const simdjson::simdjson_error&) {
      if (chunk.endIsGuessed) throw Surprise();
      throw firstBadRow(chunk);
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
  Batch readRows(Chunk& chunk, Survey& survey, const FieldMask* needed) const {
    if (!isArray_) {
      JsonRows rows(chunk.bytes.data(), survey, needed);
      if (readLines(chunk.text(), rows)) return rows.finish(std::move(chunk.bytes));
    }
    JsonRows rows(chunk.bytes.data(), survey, needed);
    if (isArray_)
      readElements(chunk, rows);
    else
      readSequence(chunk.text(), rows);
    return rows.finish(std::move(chunk.bytes));
  }

  // simdjson parses one line, and those written like it follow at a glance. Where few are, it gets longer
  // stretches. Returns false unless each line is whole rows.
  static bool readLines(std::string_view text, JsonRows& rows) {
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
      return true;
    } catch (const simdjson::simdjson_error&) {
      return false;
    }
  }

  // A string cannot hold a line break, so one that is never closed spoils only its own line.
  static std::size_t endOfString(std::string_view text, std::size_t at) {
    for (++at; at < text.size() && text[at] != '"' && text[at] != '\n'; ++at) at += text[at] == '\\' ? 1 : 0;
    return at;
  }

  static void readSequence(std::string_view text, JsonRows& rows) {
    if (text.find_first_not_of(kJsonSpace) == std::string_view::npos) return;
    simdjson::ondemand::document_stream stream =
        threadParser().iterate_many(text.data(), text.size(), text.size() + 1);
    for (auto document : stream) rows.add(document.get_object());
    if (stream.truncated_bytes() > 0) throw simdjson::simdjson_error(simdjson::INCOMPLETE_ARRAY_OR_OBJECT);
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
    simdjson::ondemand::document document = threadParser().iterate(array, size + 1, size + 1 + kPadding);
    for (auto element : document.get_array()) rows.add(element.get_object());
    if (!document.at_end()) throw simdjson::simdjson_error(simdjson::TRAILING_CONTENT);
  }

  // simdjson does not say where a chunk went wrong, so each row is tried alone.
  Failure firstBadRow(const Chunk& chunk) const {
    const std::vector<std::size_t> starts = rowStarts(chunk.text());
    simdjson::dom::parser parser;
    for (std::size_t r = 0; r < starts.size(); ++r) {
      const std::size_t end = r + 1 < starts.size() ? starts[r + 1] : chunk.text().size();
      std::string_view row = chunk.text().substr(starts[r], end - starts[r]);
      row = row.substr(0, row.find_last_not_of(kJsonSpace) + 1);
      const bool isDelimited = !isArray_ || row.ends_with(r + 1 < starts.size() ? ',' : ']');
      const char* cause = nullptr;
      if (!row.starts_with('{'))
        cause = "This is not a JSON object.";
      else if (parser.parse(row.data(), row.size() - (isArray_ && isDelimited ? 1 : 0)).error() !=
               simdjson::SUCCESS)
        cause = "The object that starts here is not valid JSON.";
      else if (!isDelimited)
        cause = "The object that starts here is followed by neither a comma nor the array's closing bracket.";
      if (cause != nullptr) return chunk.fault(starts[r], "malformed-row", cause, std::string(kJsonRemedy));
    }
    return chunk.fault(0, "malformed-row", "The JSON from here on is not valid.", std::string(kJsonRemedy));
  }

  bool isArray_;
};

}  // namespace

std::shared_ptr<const TextReader> makeJsonReader(const TextFile& file) {
  const Chunk head = file.read(file.textStart(), file.textStart() + (1U << 16U));
  const std::size_t first = head.text().find_first_not_of(kJsonSpace);
  const bool isArray = first != std::string_view::npos && head.text()[first] == '[';
  return std::make_shared<JsonReader>(file.textStart() + (isArray ? first + 1 : 0), isArray);
}

}  // namespace tenon
