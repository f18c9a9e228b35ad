#pragma once

#include "../QjetsPlugin.h"
