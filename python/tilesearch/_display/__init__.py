"""Pictures and tables for notebooks and files.

An untrusted notebook strips scripts, style sheets, inline SVG and ids. So a picture is an SVG
in an <img>, with an opaque background and presentation attributes only. It animates by SMIL.
"""
