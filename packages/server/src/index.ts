import { setCodec } from '@spillway/shared/packing';
import { NATIVE_CODEC } from './native-codec';

export { connect } from './api/player';
export { startServer } from './api/server';
export { createWorld, importWorld } from './api/world';

setCodec(NATIVE_CODEC);
