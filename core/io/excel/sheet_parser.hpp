// From the XML of a sheet to the cells that a person sees on it. Failures throw Failure.
#pragma once

#include "core/io/excel/number_format.hpp"
#include "core/io/excel/sheet.hpp"
#include "core/io/excel/zip_reader.hpp"

namespace tenon::excel {

struct WorkbookSettings {
  Epoch epoch = Epoch::Of1900;
  std::int64_t sharedTextCount = 0;
  std::vector<NumberFormat> formats;  ///< By a cell's style.
  bool asksForCalculation = false;    ///< When it is next opened.
};

TextPool parseSharedTexts(ZipReader& archive, const std::string& part);

/// Fills a sheet that has only its name and the shared texts. A cell that is merged over several rows is
/// repeated in each of them that is not blank.
void parseSheet(ZipReader& archive, const std::string& part, const WorkbookSettings& settings, Sheet& sheet);

}  // namespace tenon::excel
