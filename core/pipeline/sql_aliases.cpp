#include "core/pipeline/sql_aliases.hpp"

#include <algorithm>
#include <array>

#include "core/base/ascii.hpp"
#include "core/base/character_classes.hpp"
#include "core/base/free_name.hpp"
#include "core/base/wording.hpp"

namespace tenon {
namespace {

// The words that Beam SQL's parser (Calcite 1.40) does not take as the name of a table.
constexpr std::string_view kReservedWords =
    " abs all allocate allow alter and any are array array_max_cardinality as asensitive asof asymmetric "
    "at atomic authorization avg begin begin_frame begin_partition between bigint binary bit blob boolean "
    "both by call called cardinality cascaded case cast catalogs ceil ceiling char character "
    "character_length char_length check classifier clob close coalesce collate collect column columns "
    "commit condition connect constraint contains convert corr corresponding count covar_pop covar_samp "
    "create cross cube cume_dist current current_catalog current_date current_default_transform_group "
    "current_path current_role current_row current_schema current_time current_timestamp "
    "current_transform_group_for_type current_user cursor cycle databases date datetime day deallocate "
    "dec decimal declare default define delete dense_rank deref describe deterministic disallow "
    "disconnect distinct double drop dynamic each element else empty end end_frame end_partition equals "
    "escape every except exec execute exists exp explain extend external extract false fetch filter "
    "first_value float floor for foreign frame_row free friday from full function fusion get global grant "
    "group grouping groups having hold hour identity import in indicator initial inner inout insensitive "
    "insert int integer intersect intersection interval into is join json_array json_arrayagg json_exists "
    "json_object json_objectagg json_query json_scope json_value lag language large last_value lateral "
    "lead leading left like like_regex limit ln local localtime localtimestamp lower match matches "
    "match_condition match_number match_recognize max measure measures member merge method min minus "
    "minute mod modifies module monday month multiset national natural nchar nclob new next no none "
    "normalize not nth_value ntile null nullif numeric occurrences_regex octet_length of offset old omit "
    "on one only open or order ordinal out outer over overlaps overlay parameter partition partitions "
    "pattern per percent percentile_cont percentile_disc percent_rank period permute portion position "
    "position_regex power precedes precision prepare prev primary procedure qualify range rank reads real "
    "recursive ref references referencing regr_avgx regr_avgy regr_count regr_intercept regr_r2 "
    "regr_slope regr_sxx regr_sxy regr_syy release reset result return returns revoke right rollback "
    "rollup row rows row_number running safe_cast safe_offset safe_ordinal saturday savepoint scope "
    "scroll search second seek select sensitive session_user set show similar skip smallint some specific "
    "specifictype sql sqlexception sqlstate sqlwarning sqrt start static stddev_pop stddev_samp stream "
    "submultiset subset substring substring_regex succeeds sum sunday symmetric system system_time "
    "system_user table tables tablesample then thursday time timestamp timezone_hour timezone_minute "
    "tinyint to trailing translate translate_regex translation treat trigger trim trim_array true "
    "truncate try_cast tuesday uescape union unique unknown unnest unset update upper upsert user using "
    "uuid value values value_of varbinary varchar variant varying var_pop var_samp versioning wednesday "
    "when whenever where width_bucket window with within without year ";

std::string_view takeCharacter(std::string_view& text) {
  std::size_t size = 1;
  while (size < text.size() && continuesCharacter(text[size])) ++size;
  const std::string_view character = text.substr(0, size);
  text.remove_prefix(size);
  return character;
}

// Calcite's letters and digits. UTF-8 sorts as its code points do.
bool isSqlCharacter(std::string_view character) {
  constexpr auto kRanges =
      std::to_array<std::pair<std::string_view, std::string_view>>({{"0", "9"},
                                                                    {"A", "Z"},
                                                                    {"_", "_"},
                                                                    {"a", "z"},
                                                                    {"\u00c0", "\u00d6"},
                                                                    {"\u00d8", "\u00f6"},
                                                                    {"\u00f8", "\u1fff"},
                                                                    {"\u3040", "\u318f"},
                                                                    {"\u3400", "\u3d2d"},
                                                                    {"\u4e00", "\u9fff"}});
  return std::ranges::any_of(
      kRanges, [&](const auto& range) { return range.first <= character && character <= range.second; });
}

std::string snakeCase(std::string_view name) {
  std::string result;
  bool afterSmallLetter = false;
  while (!name.empty()) {
    const std::string_view character = takeCharacter(name);
    const char first = character.front();
    const bool breaksWord = !isSqlCharacter(character) || (afterSmallLetter && asciiLower(first) != first);
    if (breaksWord && !result.empty() && !result.ends_with('_')) result += '_';
    if (isSqlCharacter(character)) result.append(1, asciiLower(first)).append(character.substr(1));
    afterSmallLetter = first >= 'a' && first <= 'z';
  }
  if (result.ends_with('_')) result.pop_back();
  return result;
}

}  // namespace

bool isReservedSqlWord(std::string_view word) {
  std::string padded = ' ' + std::string(word) + ' ';
  std::ranges::transform(padded, padded.begin(), asciiLower);
  return !word.contains(' ') && kReservedWords.contains(padded);
}

bool isSqlName(std::string_view name) {
  if (name.empty() || isAsciiDigit(name.front()) || isReservedSqlWord(name)) return false;
  while (!name.empty())
    if (!isSqlCharacter(takeCharacter(name))) return false;
  return true;
}

std::string freeAlias(std::string_view stepName, std::span<const std::string> taken) {
  std::string stem = snakeCase(stepName);
  if (stem.empty())
    stem = "input";
  else if (isAsciiDigit(stem.front()))
    stem.insert(0, "input_");
  else if (isReservedSqlWord(stem))
    stem += "_rows";
  return firstFreeName(stem, [&](const std::string& alias) { return std::ranges::contains(taken, alias); });
}

}  // namespace tenon
