#pragma once

#include "verbs/verbs.hpp"

namespace gridtally::serve {

// Reads what the family reads, and answers with its "cells": rows of strings, as text spells them.
const verbs::Verb& paste_verb(std::string_view family);

}  // namespace gridtally::serve
