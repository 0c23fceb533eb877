// A workbook's XML parts as events. Names come without their prefixes and namespaces are ignored, which lets
// one reader take the usual and the strict form of the format.
#pragma once

#include <optional>

#include "core/io/excel/zip_reader.hpp"

namespace tenon::excel {

inline std::string_view localName(const char* name) {
  const char* end = name;
  for (; *end != '\0'; ++end)
    if (*end == ':') name = end + 1;
  return {name, end};
}

class XmlAttributes {
 public:
  explicit XmlAttributes(const char** pairs) : pairs_(pairs) {}

  /// Empty if there is none.
  std::string_view operator[](std::string_view name) const {
    for (const char** pair = pairs_; *pair != nullptr; pair += 2)
      if (localName(pair[0]) == name && !std::string_view(pair[0]).starts_with("xmlns")) return pair[1];
    return {};
  }
  bool isTrue(std::string_view name) const { return (*this)[name] == "1" || (*this)[name] == "true"; }

 private:
  const char** pairs_;
};

/// Its calls may throw.
class XmlHandler {
 public:
  virtual ~XmlHandler() = default;
  virtual void open(std::string_view name, XmlAttributes attributes) = 0;
  virtual void close(std::string_view /*name*/) {}

  /// Where the text between tags is appended; null to drop it.
  std::string* textTarget = nullptr;
};

/// Extensions for particular programs are left out. Throws Failure for bad XML, and for a document type, so
/// that no entity is ever expanded.
void parseXml(ZipReader& archive, const std::string& part, XmlHandler& handler);

using ElementVisitor =
    std::function<void(std::string_view parent, std::string_view name, XmlAttributes attributes)>;
/// For the small parts, where attributes say everything.
void visitElements(ZipReader& archive, const std::string& part, const ElementVisitor& visit);

}  // namespace tenon::excel
