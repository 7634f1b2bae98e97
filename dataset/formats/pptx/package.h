// A deck is a ZIP archive of XML parts, which name each other through relationships. A Package
// unpacks and parses the parts that are asked for, within the limits at the top of package.cc.
#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "dataset/formats/pptx/xml.h"
#include "dataset/formats/pptx/zip_archive.h"

namespace layoutenv::formats::pptx {

struct Part {
  std::string name;  // Of its entry in the archive.
  std::unique_ptr<pugi::xml_document> document;

  Node root() const { return document->document_element(); }
  // Returns the document as it is now, in UTF-8.
  std::string Text() const;
};

// Holds the names of the parts that one part refers to.
struct Relationships {
  std::map<std::string, std::string> by_id;
  // Has the first of each type. The key is the last word of the type, such as "slideLayout".
  std::map<std::string, std::string> by_type;
};

// Whether the bytes begin as a ZIP archive, or as the container of old and encrypted Office files.
bool IsOfficeContainer(std::string_view bytes);

// The file's bytes must outlive it. Only one thread at a time may use it. An error is kTooLarge
// only if a limit has been passed.
class Package {
 public:
  static Result<Package> Open(std::string_view bytes);

  Result<Part> Read(std::string_view name);
  // Fails unless the part's outermost element is `root`.
  Result<Part> Read(std::string_view name, std::string_view root);
  // The empty name stands for the package itself.
  Result<Relationships> RelationshipsOf(std::string_view name);
  // Counts bytes against the limit on all that is read. Read counts its own.
  Result<> Count(std::size_t bytes);

 private:
  explicit Package(ZipArchive archive) : archive_(std::move(archive)) {}

  ZipArchive archive_;
  std::size_t bytes_read_ = 0;
  std::ptrdiff_t tags_read_ = 0;
};

}  // namespace layoutenv::formats::pptx
