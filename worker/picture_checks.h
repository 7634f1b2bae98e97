// Lists the pictures that must be decoded before a request can run, so that the decoding can happen
// off the thread that commits.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <string>

#include "dataset/catalog.h"

namespace layoutenv::worker {

// EpisodeBuilder::Plan creates it, the painter's thread fills in the results, and the builder then
// reads them. Only one thread uses it at a time.
struct PictureChecks {
  struct Picture {
    std::string bytes;  // Only of a picture that came with the request.
    bool needs_estimate = false;
  };

  // Checks one of the waiting pictures. Needs one.
  void CheckNext();
  // What DecodeAndEstimate gave for the picture with this hash. Null if it is still to be called.
  const Result<std::string>* Find(const MediaHash& hash, bool estimates) const;

  Catalog catalog;
  std::map<std::string, Picture> waiting = {};  // By path, which is empty for one that was sent.
  std::map<MediaHash, Result<std::string>> results = {};
  // For the resets that have no seed. They decide the layouts, and so the pictures.
  std::deque<std::int64_t> drawn_seeds = {};
};

}  // namespace layoutenv::worker
