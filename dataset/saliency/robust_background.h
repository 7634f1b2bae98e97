// Rates each region's saliency from 0 to 1 by robust background detection, alike on every CPU.
#pragma once

#include <vector>

#include "dataset/saliency/superpixels.h"

namespace layoutenv::saliency {

std::vector<double> RateRegions(const Superpixels& superpixels);

}  // namespace layoutenv::saliency
