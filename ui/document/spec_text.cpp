#include "ui/document/spec_text.hpp"

#include <QCoreApplication>
#include <string>

namespace tenon::ui {

QString specText(std::string_view english) {
  return QCoreApplication::translate("Specs", std::string(english).c_str());
}

}  // namespace tenon::ui
