// The man page and the shells' completion, written from the definitions that the program parses with, so that
// they cannot fall behind it.
#pragma once

#include <string>

namespace CLI {
class App;
}

namespace tenon::cli {

/// `form` is man, bash or zsh.
std::string describeProgram(const CLI::App& program, const std::string& form);

}  // namespace tenon::cli
