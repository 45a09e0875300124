"""Pictures and tables for notebooks and files.

An untrusted notebook strips scripts, style sheets, inline SVG and ids. So a picture is an SVG inside
an <img>, with an opaque background and presentation attributes only, and it animates by SMIL.
"""
