#pragma once

#include <string>

bool isColor(const std::string& field);
