// core/ speaks UTF-8 and Qt UTF-16; every crossing goes through here.
#pragma once

#include <QString>
#include <filesystem>
#include <string>
#include <string_view>

#include "core/base/diagnostic.hpp"

namespace tenon::ui {

QString toQt(std::string_view utf8);
QString pathToQt(const std::filesystem::path& path);
std::filesystem::path toPath(const QString& path);

/// The message and its remedy, in the words of the command line, then the place in the data if it has one.
QString wordsOf(const Diagnostic& diagnostic);

/// Qt guesses whether a tooltip is rich text. This one shows `text` as it is, wrapped.
QString plainTip(const QString& text);

/// For buttons and menus, where `&` would mark a mnemonic and a tab a shortcut.
QString plainCaption(QString text);

/// "1,234".
QString groupedNumber(std::uint64_t number);

/// "1 row", "1,234 rows".
QString rowsText(std::uint64_t rowCount);

/// "A", "B" and so on: how a Join's inputs are marked on the canvas and in its form.
QString inputLetter(std::size_t slot);

}  // namespace tenon::ui
