#pragma once

#include <QCoreApplication>

#include "core/insight/join_insight.hpp"

namespace tenon::ui {

/// How the Join editor says things. A stale figure may name an input that is gone, which reads as nothing.
class JoinWords {
  Q_DECLARE_TR_FUNCTIONS(JoinWords)

 public:
  static QString count(std::uint64_t number);
  /// Only all is 100%, and only none is 0%.
  static QString percent(double share);
  /// In quotes, so that spaces at its edges show.
  static QString key(std::string_view text);
  static QString alias(const Step& join, std::size_t input);
  /// "A.id".
  static QString column(const JoinKey& key);
  /// What a stage adds its input to: the first input, or the rows so far.
  static QString joinedSide(const Step& join, std::size_t stage);
  /// "orders left join customers", or "left join customers" if `joined` is empty.
  static QString stage(const QString& joined, const QString& added, JoinKind kind);
  /// "many to one" for "n:1".
  static QString cardinality(std::string_view ratio);
  static QString causes(const std::vector<std::string>& causes);
};

}  // namespace tenon::ui
