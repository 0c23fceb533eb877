#include "core/io/text/encoding.hpp"

#include <unicode/ucnv.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <array>

#include "core/base/ascii.hpp"

namespace tenon {
namespace {

using namespace std::string_view_literals;
using NamePair = std::pair<std::string_view, std::string_view>;

constexpr auto kEncodingAliases = std::to_array<NamePair>({{"utf8", "utf-8"},
                                                           {"utf-8-sig", "utf-8"},
                                                           {"utf-16le", "utf-16-le"},
                                                           {"utf-16be", "utf-16-be"},
                                                           {"utf-32le", "utf-32-le"},
                                                           {"utf-32be", "utf-32-be"},
                                                           {"latin-1", "iso-8859-1"},
                                                           {"latin1", "iso-8859-1"},
                                                           {"iso8859-1", "iso-8859-1"},
                                                           {"mac-roman", "macintosh"},
                                                           {"cp936", "gbk"}});

// ICU takes these names for IBM's tables, and Python for those of Windows.
std::string nameInIcu(const std::string& encoding) {
  if (encoding == "cp874" || encoding == "cp949" || encoding == "cp950")
    return "windows-" + encoding.substr(2);
  return encoding;
}

}  // namespace

const std::vector<std::string>& encodingNames() {
  static const std::vector<std::string> kNames = [] {
    std::vector<std::string> names{"utf-8",     "utf-16",    "utf-16-le", "utf-16-be", "utf-32",
                                   "utf-32-le", "utf-32-be", "ascii",     "macintosh", "koi8-r",
                                   "koi8-u",    "gbk",       "gb18030",   "euc-kr",    "cp850",
                                   "cp866",     "cp874",     "cp932",     "cp949",     "cp950"};
    for (int page = 1250; page <= 1258; ++page) names.push_back("windows-" + std::to_string(page));
    for (const int part : {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 13, 14, 15})
      names.push_back("iso-8859-" + std::to_string(part));
    return names;
  }();
  return kNames;
}

std::optional<std::string> canonicalEncoding(std::string_view name) {
  std::string plain = asciiLowered(std::string(name));
  std::ranges::replace(plain, '_', '-');
  if (plain.starts_with("cp125")) plain.replace(0, 2, "windows-");
  if (const auto* alias = std::ranges::find(kEncodingAliases, plain, &NamePair::first);
      alias != kEncodingAliases.end())
    plain = alias->second;
  return std::ranges::contains(encodingNames(), plain) ? std::optional(plain) : std::nullopt;
}

std::optional<std::string> markedEncoding(std::string_view start) {
  for (const auto& [mark, encoding] : {NamePair{"\xEF\xBB\xBF", kUtf8},
                                       {"\xFF\xFE\0\0"sv, "utf-32-le"},
                                       {"\0\0\xFE\xFF"sv, "utf-32-be"},
                                       {"\xFF\xFE", "utf-16-le"},
                                       {"\xFE\xFF", "utf-16-be"}})
    if (start.starts_with(mark)) return std::string(encoding);
  return std::nullopt;
}

Decoder::Decoder(const std::string& encoding) : converter_(nullptr, ucnv_close) {
  UErrorCode status = U_ZERO_ERROR;
  converter_.reset(ucnv_open(nameInIcu(encoding).c_str(), &status));
  ucnv_setToUCallBack(converter_.get(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);
  if (U_FAILURE(status) != 0) throw std::runtime_error("ICU lacks the encoding " + encoding);
}

void Decoder::append(std::string& utf8, std::string_view bytes, bool areLast) {
  constexpr std::size_t kHeldOver = 16;
  units_.resize(2 * bytes.size() + kHeldOver);
  for (const char* at = bytes.data();; utf8 += '\xFF') {
    UErrorCode status = U_ZERO_ERROR;
    char16_t* end = units_.data();
    ucnv_toUnicode(converter_.get(), &end, units_.data() + units_.size(), &at, bytes.data() + bytes.size(),
                   nullptr, static_cast<UBool>(areLast), &status);
    icu::UnicodeString(static_cast<UBool>(false), units_.data(),
                       static_cast<std::int32_t>(end - units_.data()))
        .toUTF8String(utf8);
    if (U_SUCCESS(status) != 0) return;
  }
}

}  // namespace tenon
