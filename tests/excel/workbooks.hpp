// Workbooks made from XML with none of the product's code, and what reading one gives.
#pragma once

#include <map>

#include "tests/core/workspace.hpp"

namespace tenon::test {

using ZipParts = std::map<std::string, std::string>;

inline constexpr const char* kFirstSheet = "xl/worksheets/sheet1.xml";

/// A workbook with the sheet `Data`. Style n has the nth of `formats`, which is a code or a built-in number.
ZipParts workbookOf(const std::string& rows, const std::string& afterRows = {},
                    const QStringList& formats = {});

/// A sheet's rows from `a,b/1,2`. A cell is a number, else an error if it starts with `#`, else text; an
/// apostrophe forces text.
std::string rowsOfGrid(const QString& grid);

void replaceAll(std::string& text, std::string_view from, std::string_view to);

void writeZip(const std::filesystem::path& path, const ZipParts& parts);
std::string readZipPart(const std::filesystem::path& path, const std::string& part);

struct Reading {
  std::string rows;     ///< JSON lines, or `describeError`.
  std::string fields;   ///< As in `id:integer day:date`.
  std::string found;    ///< The unusual findings, as in `range=A1:B`, with `?` after each that has a doubt.
  std::string message;  ///< Of the first problem.
};

/// Reads `in.xlsx`. `options` are entries of a YAML flow map.
Reading readWorkbook(Workspace& workspace, const std::string& options = {});
Reading readWorkbook(const ZipParts& parts, const std::string& options = {});

}  // namespace tenon::test
