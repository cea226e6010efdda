// The whole API. examples/count.cpp shows it in use.
#pragma once

#include <gridtally/akari.hpp>
#include <gridtally/array.hpp>
#include <gridtally/cover.hpp>
#include <gridtally/error.hpp>
#include <gridtally/light.hpp>
#include <gridtally/lightsout.hpp>
#include <gridtally/path.hpp>
#include <gridtally/reach.hpp>
#include <gridtally/read.hpp>
#include <gridtally/spray.hpp>
#include <gridtally/tile.hpp>
