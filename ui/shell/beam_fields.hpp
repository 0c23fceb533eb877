// The controls that the Export dialog and Beam's settings share.
#pragma once

#include <QBoxLayout>
#include <QCheckBox>
#include <QLineEdit>

#include "ui/jobs/runner.hpp"

namespace tenon::ui {

QCheckBox* makeWithoutJavaBox(const QString& objectName, const BeamChoices& choices);
QLineEdit* makeBucketEdit(const QString& objectName, const BeamChoices& choices);

/// A control between its accessible name and description. A check box shows its own name.
QVBoxLayout* explained(QWidget* control);

}  // namespace tenon::ui
