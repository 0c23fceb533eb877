// Text inside a workbook's XML, where `_x000D_` stands for a UTF-16 unit that XML cannot hold.
#pragma once

#include <string>
#include <string_view>

namespace tenon::excel {

/// Escapes for both XML and the workbook. The result has no control character, and suits an attribute too.
void appendEscaped(std::string& xml, std::string_view text);

/// Undoes the workbook's escapes, in text that the XML parser gave.
void unescape(std::string& text);

/// The length as Excel counts it.
std::size_t utf16Length(std::string_view text);

}  // namespace tenon::excel
