#include "ui/document/data_files.hpp"

#include <QHash>
#include <QRegularExpression>
#include <QSet>

#include "ui/document/text.hpp"

namespace tenon::ui {

bool readsText(const TransformSpec& spec) {
  return spec.category == Category::Read && std::ranges::contains(spec.params, "encoding", &ParamSpec::key);
}

QStringList filePatterns(const TransformSpec& spec) {
  QStringList patterns;
  for (const std::string& extension : spec.extensions) patterns.append('*' + toQt(extension));
  if (readsText(spec)) patterns += QStringList{"*.gz", "*.zst"};
  if (spec.category == Category::Read && !patterns.isEmpty()) patterns.append("*-of-[0-9]*");
  return patterns;
}

std::vector<DataSource> gatherShards(const QStringList& files) {
  static const QRegularExpression kShard(R"(^(.*-)\d{5}(-of-(\d{5})[^/]*)$)");
  const auto patternOf = [](const QRegularExpressionMatch& shard) {
    return shard.captured(1) + '*' + shard.captured(2);
  };
  QHash<QString, QSet<QString>> sets;
  for (const QString& file : files)
    if (const auto shard = kShard.match(file); shard.hasMatch()) sets[patternOf(shard)].insert(file);

  std::vector<DataSource> sources;
  QSet<QString> added;
  for (const QString& file : files) {
    const auto shard = kShard.match(file);
    const QString pattern = patternOf(shard);
    if (!shard.hasMatch() || sets[pattern].size() != shard.captured(3).toInt()) {
      sources.push_back({file, file});
    } else if (!added.contains(pattern)) {
      added.insert(pattern);
      sources.push_back({pattern, file});
    }
  }
  return sources;
}

}  // namespace tenon::ui
