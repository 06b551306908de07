#pragma once

#define IMPORT(name) extern "C" __attribute__((import_module("pins"), import_name(#name)))
#define EXPORT(name) extern "C" __attribute__((export_name(#name)))
