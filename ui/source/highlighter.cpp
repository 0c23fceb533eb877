// A line's state is the depth of open brackets. Inside a `|` text it is negative: kInText less its key's
// column.
#include "ui/source/highlighter.hpp"

#include <QRegularExpression>

namespace tenon::ui {
namespace {

constexpr int kInText = -2;

bool isBlankAt(QStringView line, int at) { return at >= line.size() || line[at].isSpace(); }

int endOfQuoted(QStringView line, int start) {
  int at = start + 1;
  while (at < line.size() && line[at] != line[start]) at += line[at] == u'\\' && line[start] == u'"' ? 2 : 1;
  return std::min(at + 1, static_cast<int>(line.size()));
}

int endOfPlain(QStringView line, int start, bool inFlow) {
  const auto endsAt = [&](int at) {
    return (line[at] == u':' && isBlankAt(line, at + 1)) || (line[at] == u'#' && line[at - 1].isSpace()) ||
           (inFlow && QStringView(u",]}").contains(line[at]));
  };
  int at = start + 1;
  while (at < line.size() && !endsAt(at)) ++at;
  return at;
}

bool isConstant(QStringView plain) {
  static const QRegularExpression kConstant(R"(^([-+]?[0-9][0-9_.]*|true|false|yes|no|on|off|null|~)\s*$)",
                                            QRegularExpression::CaseInsensitiveOption);
  return kConstant.matchView(plain).hasMatch();
}

}  // namespace

void YamlHighlighter::highlightBlock(const QString& line) {
  const int before = previousBlockState();
  const auto length = static_cast<int>(line.size());
  const auto indent =
      static_cast<int>(std::ranges::find_if_not(line, [](QChar c) { return c.isSpace(); }) - line.begin());
  if (before <= kInText && (indent == length || indent > kInText - before)) {
    paint(0, length, Role::Matched);
    return setCurrentBlockState(before);
  }
  flowDepth_ = std::max(before, 0);
  keyColumn_ = indent;
  opensText_ = false;
  for (int at = indent; at < length;) at = line[at].isSpace() ? at + 1 : highlightToken(line, at);
  setCurrentBlockState(opensText_ ? kInText - keyColumn_ : flowDepth_);
}

int YamlHighlighter::highlightToken(QStringView line, int start) {
  const QStringView rest = line.sliced(start);
  const auto length = static_cast<int>(line.size());
  const auto isOneOf = [&](QStringView marks) { return marks.contains(rest.front()); };
  if (isOneOf(u"#")) return paint(start, length, Role::Muted);
  if (rest.startsWith(u"{{") || rest.startsWith(u"{%")) {
    const auto close = static_cast<int>(rest.indexOf(rest[1] == u'{' ? u"}}" : u"%}"));
    return paint(start, close < 0 ? length : start + close + 2, Role::Join);
  }
  if (isOneOf(u"[]{},") || (isOneOf(u"-:") && isBlankAt(line, start + 1))) {
    flowDepth_ =
        std::max(0, flowDepth_ + static_cast<int>(isOneOf(u"[{")) - static_cast<int>(isOneOf(u"]}")));
    return paint(start, start + 1, Role::Muted);
  }
  if (!isOneOf(u"&*!|>")) return highlightScalar(line, start);
  opensText_ = isOneOf(u"|>");
  int end = start + 1;
  while (!isBlankAt(line, end) && !QStringView(u",]}").contains(line[end])) ++end;
  return paint(start, end, Role::Join);
}

int YamlHighlighter::highlightScalar(QStringView line, int start) {
  const bool quoted = line[start] == u'"' || line[start] == u'\'';
  const int end = quoted ? endOfQuoted(line, start) : endOfPlain(line, start, flowDepth_ > 0);
  if (line.sliced(end).startsWith(u':')) {
    keyColumn_ = start;
    return paint(start, end, Role::Accent);
  }
  if (quoted) return paint(start, end, Role::Matched);
  return isConstant(line.sliced(start, end - start)) ? paint(start, end, Role::Warning) : end;
}

int YamlHighlighter::paint(int start, int end, Role role) {
  setFormat(start, end - start, color(role));
  return end;
}

}  // namespace tenon::ui
