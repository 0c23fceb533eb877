#include "ui/document/spec_text.hpp"

#include <QCoreApplication>
#include <string>

#include "core/table/beam_objects.hpp"

namespace tenon::ui {

QString specText(std::string_view english) {
  return QCoreApplication::translate("Specs", std::string(english).c_str());
}

QString typeText(const Field& field) {
  if (isBeamObject(field)) return QString::fromStdString(field.detail.parts[0].name);
  using Form = Detail::Form;
  switch (field.detail.form) {
    case Form::Row: return QCoreApplication::translate("Types", "row");
    case Form::List: return QCoreApplication::translate("Types", "list");
    case Form::Date: return QCoreApplication::translate("Types", "date");
    case Form::Time: return QCoreApplication::translate("Types", "time");
    case Form::LocalTimestamp: return QCoreApplication::translate("Types", "local timestamp");
    case Form::Timestamp: return QCoreApplication::translate("Types", "timestamp");
    case Form::Decimal: return QCoreApplication::translate("Types", "decimal");
    case Form::Unsigned: return QCoreApplication::translate("Types", "unsigned");
    case Form::Bytes: return QCoreApplication::translate("Types", "bytes");
    case Form::Plain: break;
  }
  return specText(typeName(field.type));
}

}  // namespace tenon::ui
