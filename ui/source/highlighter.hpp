#pragma once

#include <QSyntaxHighlighter>

#include "ui/theme/theme.hpp"

namespace tenon::ui {

/// Colours YAML a line at a time. It does not use the parser, since it must work on text that is half typed.
class YamlHighlighter : public QSyntaxHighlighter {
 public:
  using QSyntaxHighlighter::QSyntaxHighlighter;

 private:
  void highlightBlock(const QString& line) override;
  /// Returns where the token ends.
  int highlightToken(QStringView line, int start);
  int highlightScalar(QStringView line, int start);
  int paint(int start, int end, Role role);

  int flowDepth_ = 0;
  int keyColumn_ = 0;
  bool opensText_ = false;  ///< The line ends in `|` or `>`.
};

}  // namespace tenon::ui
