// What a stage's figures call for, each with the edits that answer it.
#pragma once

#include "ui/inspector/form.hpp"

namespace tenon::ui {

struct Advice {
  struct Remedy {
    QString name;  ///< The end of its button's object name.
    QString title;
    std::function<Outcome()> apply;
  };
  QString name;
  QString title;
  QString text;
  QString examples;
  bool isWarning = true;
  std::vector<Remedy> remedies;
};

/// Why keys miss, keys that repeat on both sides, and after the last stage, keys to merge.
std::vector<Advice> adviseOnStage(const FormContext& context, std::size_t stage);

/// "`key` 3 × 4 = 12 rows".
QString heavyKeyText(const HeavyKey& key);

}  // namespace tenon::ui
