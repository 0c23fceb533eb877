#include "core/base/wording.hpp"
#include "core/io/excel/excel.hpp"
#include "core/transforms/catalogue.hpp"
#include "core/transforms/columns.hpp"
#include "core/transforms/data_paths.hpp"

namespace tenon {
namespace {

void bindReadFromExcel(Binding& binding) {
  ExcelOptions options{.declared = declaredColumns(binding)};
  if (const yaml::Node* sheet = binding.option("sheet")) options.sheet = sheet->text;
  if (binding.option("header") != nullptr) options.hasHeader = binding.flag("header");
  if (binding.option("errors_as_null") != nullptr) options.errorsAsNull = binding.flag("errors_as_null");
  if (const yaml::Node* range = binding.option("range")) {
    options.range = excel::parseRange(range->text);
    if (!options.range)
      binding.error(
          "bad-option", range->range, quote(range->text) + " is no range of cells.",
          "Give the top left and bottom right cells, as in A5:F15, or A5:F for all rows from the fifth.");
  }
  if (const yaml::Node* skip = binding.option("skipfooter")) {
    if (skip->kind == yaml::Kind::Int && skip->integer >= 0)
      options.footerRows = static_cast<std::size_t>(skip->integer);
    else
      binding.error("bad-option", skip->range, "'skipfooter' must be a number of rows.",
                    "Count the filled rows below the table.");
  }
  bindReader(binding, excelTables(std::move(options)));
}

void bindWriteToExcel(Binding& binding) {
  const yaml::Node* sheet = binding.option("sheet");
  if (sheet != nullptr && !isSheetName(sheet->text))
    binding.error("bad-option", sheet->range,
                  "Excel does not allow a sheet named " + quote(sheet->text) + ".",
                  "Use 1 to 31 characters, none of [ ] : * ? / \\, and no apostrophe at either end.");
  const std::string name = sheet != nullptr ? sheet->text : std::string(kUsualSheetName);
  bindWriter(binding, excelSinks(name));
}

TransformSpec readFromExcelSpec() {
  return {
      .type = "ReadFromExcel",
      .title = "Read Excel",
      .summary = "Reads a table from a sheet of an Excel workbook.",
      .category = Category::Read,
      .arity = Arity::None,
      .synonyms = {"open", "import", "load", "source", "xlsx", "spreadsheet"},
      .extensions = {".xlsx", ".xlsm"},
      .params =
          {inputPathParam(),
           {.key = "sheet",
            .title = "Sheet",
            .help = "Its name; by default the first visible one with data."},
           {.key = "range",
            .title = "Range",
            .help = "The table's cells, header included: A5:F15, or A5:F to the end. Found without this."},
           {.key = "header",
            .title = "First row is a header",
            .help = "Without one, the fields are column_1, column_2 and so on.",
            .kind = ParamKind::Flag,
            .onByDefault = true},
           {.key = "skipfooter",
            .title = "Rows below the table",
            .help = "How many filled rows to leave out at the end. Notes and a total are found without this.",
            .kind = ParamKind::Yaml},
           {.key = "errors_as_null",
            .title = "Read errors as null",
            .help = "Whether a cell such as #DIV/0! is null, or stops the run.",
            .kind = ParamKind::Flag,
            .onByDefault = true},
           columnsParam()},
      .bind = bindReadFromExcel};
}

TransformSpec writeToExcelSpec() {
  return {.type = "WriteToExcel",
          .title = "Write Excel",
          .summary = "Writes the rows to an Excel workbook with one sheet.",
          .category = Category::Write,
          .synonyms = {"save", "export", "output", "sink", "xlsx", "spreadsheet"},
          .extensions = {".xlsx"},
          .params = {outputPathParam(),
                     {.key = "sheet", .title = "Sheet", .help = "Its name; Sheet1 unless set."},
                     headerParam(),
                     writtenTypesParam()},
          .bind = bindWriteToExcel,
          .plainSink = excelSinks(std::string(kUsualSheetName))};
}

}  // namespace

std::vector<TransformSpec> excelSpecs() { return {readFromExcelSpec(), writeToExcelSpec()}; }

}  // namespace tenon
