import { expose } from 'comlink';
import { SYNTHESIS_API } from './synthesis-api';

expose(SYNTHESIS_API);
