#pragma once

#include <QTest>

#include "core/python/interpreter.hpp"

namespace tenon::test {

/// For `initTestCase`: installs the workers' Python if need be, or else skips every test.
inline void installPythonOrSkip() {
  try {
    Installer({}, [](std::string_view) {}).install(privatePython());
  } catch (const Failure& failure) {
    QSKIP(("The workers' Python cannot be installed. " + failure.diagnostic.message).c_str());
  }
}

}  // namespace tenon::test
