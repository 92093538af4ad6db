#!/bin/sh
# Makes the GeoTIFFs in this folder with GDAL, so that the reader is tested on another program's files.
# Each is 20 × 18 pixels, and the pixel at x, y holds 100 + 3x + 7y. Where there are gaps, they are the columns from 16 on.
set -e
cd "$(dirname "$0")"
tmp=$(mktemp -d)
trap 'rm -r "$tmp"' EXIT
export GDAL_PAM_ENABLED=NO GDAL_TIFF_INTERNAL_MASK=YES

grid() {
  awk "BEGIN {
    print \"ncols 20\nnrows 18\nxllcorner 500000\nyllcorner 5000000\ncellsize 10\nNODATA_value -1\"
    for (y = 0; y < 18; y++) { for (x = 0; x < 20; x++) { h = 100 + 3 * x + 7 * y; printf \"%d \", $2 } print \"\" }
  }" >"$tmp/$1.asc"
}
grid full h
grid gaps '(x < 16 ? h : -1)'
gdalwarp -q -ot Float32 -dstnodata nan "$tmp/gaps.asc" "$tmp/nan.tif"

# Its arguments are the result's name, the source, and more options.
make() {
  name=$1 source=$2
  shift 2
  gdal_translate -q -a_srs EPSG:32632 "$@" "$tmp/$source" "$name.tif"
}
DEFLATE='-co COMPRESS=DEFLATE -co PREDICTOR=2'
TILES='-co TILED=YES -co BLOCKXSIZE=16 -co BLOCKYSIZE=16'

make zstd full.asc -ot Float32 -co COMPRESS=ZSTD -co PREDICTOR=3 $TILES
make lerc full.asc -ot Int16 -co COMPRESS=LERC
make lzw-big-endian full.asc -ot Int16 -co COMPRESS=LZW -co PREDICTOR=2 -co ENDIANNESS=BIG
make float64-predictor full.asc -ot Float64 $DEFLATE
make int64-bigtiff full.asc -ot Int64 -co BIGTIFF=YES $DEFLATE $TILES
make half-float full.asc -ot Float32 -co NBITS=16
make twelve-bits full.asc -ot UInt16 -a_nodata none -co NBITS=12

make gaps-lerc-zstd nan.tif -a_nodata none -co COMPRESS=LERC_ZSTD $TILES
make gaps-sparse nan.tif -co SPARSE_OK=YES $DEFLATE $TILES
make gaps-mask gaps.asc -ot UInt16 -a_nodata none -mask mask,1 $DEFLATE
make gaps-alpha gaps.asc -ot UInt16 -a_nodata none -b 1 -b mask -co ALPHA=YES $DEFLATE
make gaps-alpha-planar gaps.asc -ot UInt16 -a_nodata none -b 1 -b mask -co ALPHA=YES -co INTERLEAVE=BAND $DEFLATE

make feet full.asc -a_srs EPSG:2263+6360 $DEFLATE
make feet-scaled full.asc -a_srs EPSG:26918+8228 -a_scale 0.5 -a_offset 20 $DEFLATE
make feet-esri full.asc -a_srs ESRI:102718 -co GEOTIFF_KEYS_FLAVOR=ESRI_PE $DEFLATE
DEGREES='-a_ullr 7 60.009 7.02 59.991'
make degrees-esri full.asc -a_srs EPSG:4326 $DEGREES -co GEOTIFF_KEYS_FLAVOR=ESRI_PE $DEFLATE
make degrees-moon full.asc -a_srs IAU_2015:30100 $DEGREES $DEFLATE
# The middle of each Mercator map is at 60° north.
make mercator-esri full.asc -a_srs ESRI:102100 -a_ullr 0 8399828 200 8399648 $DEFLATE
make mercator-world full.asc -a_srs EPSG:3395 -a_ullr 0 8362789 200 8362609 $DEFLATE
make cylinder-mars full.asc -a_srs '+proj=eqc +lat_ts=60 +R=3396190' -a_ullr 0 90 200 -90 $DEFLATE

# A tile of the USGS's size, which is empty but for its first pixels.
gdal_translate -q -ot Float32 -srcwin 0 0 10012 10012 -a_srs EPSG:32632 -of COG -co SPARSE_OK=YES -co COMPRESS=ZSTD \
  -co RESAMPLING=AVERAGE "$tmp/full.asc" large-cog.tif
