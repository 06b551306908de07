import { DeclaredMock } from '../../src/analysis/conformance/declared-mock.ts';
import { inverse3 } from '../../src/devices/inverse3/index.ts';
import { defineMock } from '../../src/driver/index.ts';
import { InverseService } from './inverse-service.ts';

/** An estimate. Its reach is wider than the cube that Tactum uses. */
const HANDLE = { mass: 0.15, damping: 1, friction: 0.1, travel: 0.22 };

/** An Inverse3 behind the mock service, in virtual time. `change` alters the service before it greets. */
export function mockInverse3(build, timing = {}, change = (service) => service) {
  let service: InverseService;
  const definition = defineMock({
    driver: inverse3,
    handle: HANDLE,
    start(world) {
      service = new InverseService(world.send, timing);
      change(service);
      service.greet();
      return {
        receiveText: (text) => service.receive(text),
        step() {
          service.position.x = world.position;
          service.step();
          world.force = service.force.x;
        },
      };
    },
  });
  return Object.assign(new DeclaredMock(definition, build), { service });
}
