#pragma once

// The names that programs written for the Q-jets authors' FastJet plugin use; see docs/fastjet.md.

#if __cplusplus < 202002L
#error "stochjet's QjetsPlugin needs C++20; add -std=c++20"
#endif

#include <stochjet/interop/qjets_plugin.hpp>

// Callers of SetRNEngine may have declared the engine's class and no more.
#if __has_include(<CLHEP/Random/RandomEngine.h>)
#include <CLHEP/Random/RandomEngine.h>
#endif

using qjets::QjetsBaseExtras;  // NOLINT(misc-unused-using-decls)
using qjets::QjetsPlugin;      // NOLINT(misc-unused-using-decls)
