#pragma once

#include <vector>

#include "dataset/saliency/superpixels.h"

namespace layoutenv::saliency {

// Each region's saliency, from 0 to 1, by robust background detection. The same on every CPU.
std::vector<double> RateRegions(const Superpixels& superpixels);

}  // namespace layoutenv::saliency
