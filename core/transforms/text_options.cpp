#include "core/transforms/text_options.hpp"

#include "core/base/wording.hpp"
#include "core/io/text/encoding.hpp"
#include "core/transforms/data_paths.hpp"

namespace tenon {

namespace {

std::string encodingOption(Binding& binding) {
  const yaml::Node* name = binding.option("encoding");
  if (name == nullptr) return {};
  if (auto encoding = canonicalEncoding(name->text)) return *std::move(encoding);
  binding.error(
      "bad-option", name->range, quote(name->text) + " is no encoding that Tenon and Beam read alike.",
      "Use utf-8, utf-16, one of windows-1250 to windows-1258, a part of iso-8859 such as iso-8859-1, "
      "macintosh, gbk for GB2312, cp932 for Shift JIS, cp949 for Korean, or cp950 for Big5.");
  return {};
}

}  // namespace

std::vector<ParamSpec> textReaderParams(std::vector<ParamSpec> own) {
  own.insert(own.begin(), inputPathParam());
  own.push_back(
      {.key = "encoding",
       .title = "Encoding",
       .help =
           "Such as windows-1252 or gbk. Text is UTF-8 unless this or a byte-order mark says otherwise."});
  return own;
}

void bindTextReader(Binding& binding, ReaderFactory makeReader) {
  bindReader(binding, textTables(std::move(makeReader), encodingOption(binding)));
}

}  // namespace tenon
