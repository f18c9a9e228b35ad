#pragma once

// Many callers of the plugin include this beside it.

#include "QjetsPlugin.h"
