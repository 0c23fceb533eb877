#include <algorithm>
#include <charconv>
#include <ranges>

#include "core/base/ascii.hpp"
#include "core/base/wording.hpp"
#include "core/io/csv/csv.hpp"
#include "core/io/text/text_sink.hpp"
#include "core/transforms/catalogue.hpp"
#include "core/transforms/columns.hpp"
#include "core/transforms/data_paths.hpp"
#include "core/transforms/text_options.hpp"

namespace tenon {
namespace {

void refuseCsvOption(Binding& binding, const std::string& key, const yaml::Node& value,
                     const std::string& shape, std::string remedy) {
  binding.error("bad-option", value.range, quote(key) + " must be " + shape + ".", std::move(remedy));
}

std::optional<char> delimiterOption(Binding& binding, const std::string& key = "delimiter") {
  const yaml::Node* value = binding.option(key);
  if (value == nullptr) return std::nullopt;
  if (value->text == "\\t") return '\t';
  if (value->text.size() == 1 && kCsvDelimiters.contains(value->text[0])) return value->text[0];
  refuseCsvOption(binding, key, *value, "one separating character",
                  "Use ',', ';', '|' or \"\\t\", for example.");
  return std::nullopt;
}

void readDialect(Binding& binding, CsvOptions& options) {
  options.delimiter = delimiterOption(binding);
  if (const std::optional<char> sep = delimiterOption(binding, "sep")) {
    if (options.delimiter.value_or(*sep) != *sep)
      refuseCsvOption(binding, "sep", *binding.option("sep"), "the same as 'delimiter'",
                      "Remove one of them.");
    options.delimiter = sep;
  }
  if (binding.option("skipinitialspace") != nullptr) options.skipsSpaces = binding.flag("skipinitialspace");
  if (const yaml::Node* quoting = binding.option("quoting")) {
    options.hasQuotes = quoting->text != "none" && quoting->text != "3";
    if (*options.hasQuotes && quoting->text != "minimal" && quoting->text != "0")
      refuseCsvOption(binding, "quoting", *quoting, "'minimal' or 'none'", "pandas' 0 and 3 mean the same.");
  }
  if (const yaml::Node* comment = binding.option("comment")) {
    options.comment = comment->text;
    if (comment->text.find_first_of("\"\r\n") != std::string::npos)
      refuseCsvOption(binding, "comment", *comment, "free of quotes and line breaks",
                      "Use '#', for example.");
  }
}

std::optional<std::size_t> lineCountIn(Binding& binding, const std::string& key, const yaml::Node& value,
                                       const std::string& remedy) {
  if (value.kind == yaml::Kind::Int && value.integer >= 0) return static_cast<std::size_t>(value.integer);
  refuseCsvOption(binding, key, value, "a number of lines", remedy);
  return std::nullopt;
}

void readSkippedLines(Binding& binding, CsvOptions& options) {
  if (const yaml::Node* skip = binding.option("skiprows")) {
    const std::string remedy = "Count the lines above the header, or list lines from 0, as in [0, 2].";
    if (skip->kind != yaml::Kind::List) options.skipRows = lineCountIn(binding, "skiprows", *skip, remedy);
    for (const yaml::Node& line : skip->items)
      options.skippedLines.insert(lineCountIn(binding, "skiprows", line, remedy).value_or(0));
  }
  if (const yaml::Node* skip = binding.option("skipfooter"))
    options.skipFooter = lineCountIn(binding, "skipfooter", *skip, "Count the lines below the last row.");
}

void readColumnNames(Binding& binding, const yaml::Node& names, CsvOptions& options) {
  std::set<std::string> different;
  const auto add = [&](std::int64_t number, const yaml::Node& name) {
    if (number < 1 || std::cmp_greater(number, kMostColumns) || !name.isScalar() || name.text.empty()) return;
    options.names[static_cast<std::size_t>(number - 1)] = *different.insert(name.text).first;
  };
  for (const auto [index, name] : std::views::enumerate(names.items)) add(index + 1, name);
  for (const yaml::Entry& entry : names.entries) {
    std::int64_t number = 0;
    std::from_chars(entry.key.text.data(), entry.key.text.data() + entry.key.text.size(), number);
    add(number, entry.value);
  }
  if (different.empty() || different.size() != names.items.size() + names.entries.size())
    refuseCsvOption(binding, "names", names, "different names, in a list or by column number",
                    "Write [id, name], or {1: id, 5: price}.");
}

void readHeader(Binding& binding, CsvOptions& options) {
  if (const yaml::Node* names = binding.option("names")) {
    readColumnNames(binding, *names, options);
    options.hasHeader = false;
  }
  const yaml::Node* header = binding.step().config->find("header");
  if (header == nullptr || header->text == "infer") return;
  if (header->kind == yaml::Kind::Null || header->kind == yaml::Kind::Bool)
    options.hasHeader = header->integer != 0;
  else if (header->kind == yaml::Kind::Int && header->integer == 0)
    options.hasHeader = true;
  else
    refuseCsvOption(binding, "header", *header, "true, or false for a file without one",
                    "To pass over lines above the header, set 'skiprows'.");
}

void readNumberMarks(Binding& binding, CsvOptions& options) {
  if (const yaml::Node* decimal = binding.option("decimal")) options.decimal = decimal->text[0];
  const yaml::Node* thousands = binding.option("thousands");
  if (thousands == nullptr) return;
  options.thousands = thousands->text;
  if (!std::ranges::contains(kThousandsMarks, thousands->text) ||
      (options.decimal && thousands->text.starts_with(*options.decimal)))
    refuseCsvOption(binding, "thousands", *thousands,
                    "a comma, point, apostrophe or space, and differ from 'decimal'",
                    "Use '' for digits that are not grouped.");
}

std::optional<Type> dtypeOf(Binding& binding, const yaml::Node& word) {
  static const std::map<std::string, Type> kTypes{
      {"str", Type::Text},      {"string", Type::Text},   {"object", Type::Text}, {"category", Type::Text},
      {"int", Type::Int},       {"integer", Type::Int},   {"uint", Type::Int},    {"float", Type::Double},
      {"double", Type::Double}, {"number", Type::Double}, {"bool", Type::Bool},   {"boolean", Type::Bool}};
  const std::string stem = asciiLowered(word.text.substr(0, word.text.find_last_not_of("123468") + 1));
  if (const auto found = kTypes.find(stem); found != kTypes.end()) return found->second;
  refuseCsvOption(binding, "dtype", word, "a type, or a map from columns to types",
                  "The types are 'string', 'integer', 'number' and 'boolean'.");
  return std::nullopt;
}

std::vector<std::string> nullWordsOf(Binding& binding, const yaml::Node& words) {
  std::vector<std::string> texts;
  for (const yaml::Node& word :
       words.kind == yaml::Kind::List ? std::span(words.items) : std::span(&words, 1)) {
    if (!word.isScalar())
      refuseCsvOption(binding, "na_values", word, "a list of texts, or a map from columns to such lists",
                      "Write ['-', missing], or {age: [-1]}.");
    texts.push_back(word.text);
  }
  return texts;
}

template <class T>
PerColumn<T> perColumnOption(Binding& binding, std::string_view key, T (*read)(Binding&, const yaml::Node&)) {
  PerColumn<T> settings;
  const yaml::Node* value = binding.option(key);
  if (value == nullptr) return settings;
  if (value->kind != yaml::Kind::Map) settings.others = read(binding, *value);
  for (const yaml::Entry& entry : value->entries) settings.named[entry.key.text] = read(binding, entry.value);
  return settings;
}

void requireNamedColumns(Binding& binding, std::string_view key) {
  const std::optional<Schema>& schema = binding.bound().report.schema;
  if (!schema || binding.option(key) == nullptr || binding.option("columns") != nullptr) return;
  for (const yaml::Entry& entry : binding.option(key)->entries)
    binding.field(*schema, entry.key.text, entry.key.range, "The file");
}

void bindReadFromCsv(Binding& binding) {
  CsvOptions options;
  readDialect(binding, options);
  readSkippedLines(binding, options);
  readHeader(binding, options);
  readNumberMarks(binding, options);
  options.types = perColumnOption(binding, "dtype", dtypeOf);
  for (const Field& field : declaredColumns(binding))
    if (!isJson(field.type)) options.types.named[field.name] = field.type;
  options.nullWords = perColumnOption(binding, "na_values", nullWordsOf);
  options.keepsUsualNulls = binding.option("keep_default_na") == nullptr || binding.flag("keep_default_na");
  bindTextReader(binding, [options](const TextFile& file) { return makeCsvReader(file, options); });
  requireNamedColumns(binding, "dtype");
  requireNamedColumns(binding, "na_values");
}

SinkFactory csvSinks(char delimiter) {
  return textSinks([delimiter](const Schema& schema) { return makeCsvWriter(schema, delimiter); });
}

void bindWriteToCsv(Binding& binding) {
  bindWriter(binding, csvSinks(delimiterOption(binding).value_or(',')));
}

}  // namespace

TransformSpec readFromCsvSpec() {
  return {
      .type = "ReadFromCsv",
      .title = "Read CSV",
      .summary = "Reads a table from a file of delimited text.",
      .category = Category::Read,
      .arity = Arity::None,
      .synonyms = {"open", "import", "load", "source", "tsv"},
      .extensions = {".csv", ".tsv"},
      .params = textReaderParams(
          {{.key = "delimiter",
            .title = "Delimiter",
            .help = "What separates cells; \\t for a tab. A comma, semicolon, tab or pipe is found without "
                    "this."},
           {.key = "skiprows",
            .title = "Lines above the header",
            .help =
                "How many lines to pass over, or a list of them from 0. A plain title is found without this.",
            .kind = ParamKind::Yaml},
           {.key = "skipfooter",
            .title = "Lines below the table",
            .help = "How many lines to leave out at the end, such as a total or a note.",
            .kind = ParamKind::Yaml},
           {.key = "header",
            .title = "Header",
            .help = "true if the first line names the columns, or false if it is a row already.",
            .kind = ParamKind::Yaml},
           {.key = "names",
            .title = "Column names",
            .help = "Such as [id, name], or by number {1: id, 5: price}. The file then has no header, unless "
                    "'header' is true.",
            .kind = ParamKind::Yaml},
           {.key = "comment",
            .title = "Comment mark",
            .help = "Lines that start with this, such as #, are skipped."},
           {.key = "quoting",
            .title = "Quoting",
            .help = "'minimal' if quotes may enclose a cell, or 'none' if they are plain text."},
           {.key = "decimal",
            .title = "Decimal mark",
            .help = "What comes before the fraction of a number. A comma is found where that is clear.",
            .kind = ParamKind::Choice,
            .choices = {".", ","}},
           {.key = "thousands",
            .title = "Thousands mark",
            .help =
                "What groups digits: a comma, point, apostrophe or space. It is found where that is clear."},
           {.key = "skipinitialspace",
            .title = "Drop spaces before cells",
            .help = "For a file with a space after each separator.",
            .kind = ParamKind::Flag},
           {.key = "dtype",
            .title = "Column types",
            .help = "Such as {zip: string, qty: integer, price: number, paid: boolean}, or one type for all.",
            .kind = ParamKind::Yaml},
           {.key = "na_values",
            .title = "Texts that mean null",
            .help = "Such as ['-', missing] for all columns, or {age: [-1]} for some.",
            .kind = ParamKind::Yaml},
           {.key = "keep_default_na",
            .title = "NA is null among numbers",
            .help = "Whether NA, N/A, NaN, NULL and \\N are null in a column of numbers or booleans.",
            .kind = ParamKind::Flag,
            .onByDefault = true},
           {.key = "sep", .title = "Delimiter, as in pandas", .help = "Another name for 'delimiter'."},
           columnsParam()}),
      .bind = bindReadFromCsv};
}

TransformSpec writeToCsvSpec() {
  return {.type = "WriteToCsv",
          .title = "Write CSV",
          .summary = "Writes the rows to a file of delimited text with a header.",
          .category = Category::Write,
          .synonyms = {"save", "export", "output", "sink"},
          .extensions = {".csv", ".tsv"},
          .params = {outputPathParam(),
                     {.key = "delimiter",
                      .title = "Delimiter",
                      .help = "What separates cells; a comma unless set."},
                     headerParam()},
          .bind = bindWriteToCsv,
          .plainSink = [](const Schema& schema, const std::filesystem::path& path, const Diagnostic& blame) {
            return csvSinks(asciiLowered(path.extension().string()) == ".tsv" ? '\t' : ',')(schema, path,
                                                                                            blame);
          }};
}

}  // namespace tenon
