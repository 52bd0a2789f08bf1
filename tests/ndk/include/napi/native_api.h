// Stands in for the NDK's header, which declares the same calls as Node's.
#pragma once

#include <node_api.h>
