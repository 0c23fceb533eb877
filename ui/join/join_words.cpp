#include "ui/join/join_words.hpp"

#include <QLocale>
#include <cmath>
#include <map>

#include "ui/document/text.hpp"

namespace tenon::ui {

QString JoinWords::count(std::uint64_t number) {
  return number == kCountless ? tr("countless") : groupedNumber(number);
}

QString JoinWords::percent(double share) {
  const double rounded = std::round(share * 100);
  if (share < 1 && rounded == 100) return tr(">99%");
  if (share > 0 && rounded == 0) return tr("<1%");
  return tr("%1%").arg(rounded);
}

QString JoinWords::key(std::string_view text) {
  constexpr qsizetype kLongestKey = 60;
  QString shown = toQt(text);
  if (shown.size() > kLongestKey) shown = shown.left(kLongestKey) + u'…';
  return '"' + shown.replace(u'\u00A0', u'⍽').replace('\t', "\\t").replace('\n', "\\n") + '"';
}

QString JoinWords::alias(const Step& join, std::size_t input) {
  return input < join.inputs.size() ? toQt(join.inputs[input].alias) : QString();
}

QString JoinWords::column(const JoinKey& key) { return inputLetter(key.input) + '.' + toQt(key.field); }

QString JoinWords::joinedSide(const Step& join, std::size_t stage) {
  return stage == 0 ? alias(join, 0) : tr("the rows so far");
}

QString JoinWords::stage(const QString& joined, const QString& added, JoinKind kind) {
  const std::array sentences{tr("%1 inner join %2"), tr("%1 left join %2"), tr("%1 right join %2"),
                             tr("%1 outer join %2")};
  return sentences.at(static_cast<std::size_t>(kind)).arg(joined, added).trimmed();
}

QString JoinWords::cardinality(std::string_view ratio) {
  if (ratio == "1:1") return tr("one to one");
  if (ratio == "1:n") return tr("one to many");
  return ratio == "n:1" ? tr("many to one") : tr("many to many");
}

QString JoinWords::causes(const std::vector<std::string>& causes) {
  const std::map<std::string, QString> titles{{"spaces", tr("Spaces")},
                                              {"case", tr("Case")},
                                              {"unicode_form", tr("Unicode form")},
                                              {"leading_zeros", tr("Leading zeros")},
                                              {"number_format", tr("Number format")},
                                              {"date_format", tr("Date format")}};
  QStringList words;
  for (const std::string& cause : causes)
    words.append(titles.contains(cause) ? titles.at(cause) : toQt(cause));
  return words.join(" + ");
}

}  // namespace tenon::ui
