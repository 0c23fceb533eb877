#include "ui/shell/beam_fields.hpp"

#include <QCoreApplication>

#include "ui/theme/controls.hpp"

namespace tenon::ui {
namespace {

class BeamFields {
  Q_DECLARE_TR_FUNCTIONS(BeamFields)
};

}  // namespace

QCheckBox* makeWithoutJavaBox(const QString& objectName, const BeamChoices& choices) {
  const QString title = BeamFields::tr("Join without Java");
  auto* box = named(new QCheckBox(title), objectName, title);
  box->setAccessibleDescription(
      BeamFields::tr("Beam's own Join runs in Java. This adds one in Python to the file."));
  box->setChecked(choices.withoutJava);
  return box;
}

QLineEdit* makeBucketEdit(const QString& objectName, const BeamChoices& choices) {
  auto* edit = named(new QLineEdit(choices.bucket), objectName, BeamFields::tr("Bucket"));
  edit->setAccessibleDescription(
      BeamFields::tr("Such as gs://bucket/sales. It takes the place of the folder that holds the data files. "
                     "Copy them there yourself."));
  edit->setPlaceholderText(BeamFields::tr("None: use the local files"));
  return edit;
}

QVBoxLayout* explained(QWidget* control) {
  auto* column = makeColumn(nullptr, 4);
  if (qobject_cast<QCheckBox*>(control) == nullptr)
    column->addWidget(makeLabel(control->accessibleName(), TextStyle::Strong));
  column->addWidget(control);
  column->addWidget(makeParagraph(control->accessibleDescription()));
  return column;
}

}  // namespace tenon::ui
