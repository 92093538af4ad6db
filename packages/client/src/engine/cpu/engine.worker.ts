import { expose } from 'comlink';
import { EngineApi } from './engine-api';
import { WASM_BACKEND } from './wasm-backend';

expose(new EngineApi(WASM_BACKEND));
